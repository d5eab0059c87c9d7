// Each kind of failure in C, Java and Python, as a student reads it on a phone and then repeats it.
import { join } from "node:path";
import { expect, test } from "vitest";
import { grade, need } from "../helpers.ts";
import { browse } from "./browser.ts";
import { failingClass, languages } from "./failures.ts";
import { paste, shells } from "./paste.ts";

const tools = { c: ["gcc", "valgrind"], java: ["javac"], python: ["python3"] };

/** For each kind: its headline, its advice, and what its `Try it` line prints. */
const expected = {
  wrong: [/should be "….*: -2", not "….*: -1"/, /by hand/, /today: -1\n/],
  spaces: [/not "….*: {3}-2!"/, /by hand/, /today: {3}-2!/],
  syntax: [/did not compile|SyntaxError/, /line before/, /error.*status 1/is],
  exit: [/^Exited with status 3/, /`?return 0|System.exit|sys.exit/, /status 3/],
  crash: [/^Crashed .*main\.\w+:\d/i, /pointer|index/, /status (139|1) /],
  hang: [/^Did not finish .*main\.\w+:\d/i, /loop/, /status 1(3[0-9]|5[0-9]) /],
  flood: [/^Wrote more than/, /loop/, /(Try again.\n){5000}/],
  leak: [/^Leaked 24 bytes.*main.c:7/, /Free it/, /definitely lost.*main.c:7/s],
};

test.for(languages)("in %s", { timeout: 600_000 }, async (language, context) => {
  need(context, ...tools[language], ...shells);
  const cwd = failingClass(language);
  const { stdout } = await grade(cwd, ["class", "hw", "in", "--out", "out", "--json"]);
  const { page, visit, texts } = await browse(context, "chrome", cwd);
  for (const { submission: kind } of JSON.parse(stdout).results) {
    const [headline, advice, printed] = expected[kind];
    await visit(`feedback/${kind}.html`);
    expect(await texts(".card.bad h2"), kind).toEqual([expect.stringMatching(headline)]);
    expect(await texts(".advice"), kind).toEqual([expect.stringMatching(advice)]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), kind).toBe(390);

    const [tryIt] = await texts(".try-it");
    expect(tryIt.includes("Ctrl+C"), kind).toBe(kind === "hang" || kind === "flood");
    const [line] = await texts(".try-it pre");
    // A limit on CPU time stands in for the student's Ctrl+C.
    const typed = kind === "hang" ? `ulimit -t 4\n${line}` : line;
    for (const shell of shells)
      expect(await paste(shell, typed, join(cwd, "in", kind)), `${shell}: ${line}`).toMatch(
        printed,
      );
  }
});
