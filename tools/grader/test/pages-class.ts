// One small class with every kind of page, and a browser to read it in.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { onTestFinished } from "vitest";
import { folder, grade, lacks, locate, right, shout, zip } from "./helpers.ts";

export const hostile = "<img src=x onerror=alert(1)> #1?";

/** It is too long for a command line, and is not all text. */
export const largeInput = Buffer.concat([
  Buffer.from(`\n${"row of words\n".repeat(200)}`),
  Buffer.from([0xff, 13, 10]),
]);

const longError = `main.sh:1:1: error: ${"std::vector<int> ".repeat(11)}RIGHTEDGE`;

/** Grades a class, and gives the folder in which `out` lies. */
export async function gradeClass(files, flags = []) {
  const cwd = folder(files);
  const args = ["class", "hw", "in", "--out", "out", "--no-sandbox", ...flags];
  const { stderr, stdout } = await grade(cwd, args);
  if (!stdout.includes("index.html")) throw new Error(stderr);
  return cwd;
}

export const mixedClass = async () =>
  gradeClass({
    ...shout(
      {
        submission: { files: ["main.sh"], build: "sh build.sh", provide: "given" },
        groups: [
          { name: "basic", points: 10, cases: "cases", hint: "Use `tr`." },
          { name: "tidy", points: 2, command: "! grep -q TODO main.sh", hint: "Finish each TODO." },
          { name: "design", points: 0, command: "grep -q '#' main.sh" },
        ],
      },
      ["two", "wrong"],
    ),
    "hw/given/build.sh": "! grep '^main.sh:' main.sh",
    "hw/cases/large/stdin": largeInput,
    "hw/cases/large/expected/stdout": largeInput.map((byte) =>
      byte >= 97 && byte <= 122 ? byte - 32 : byte,
    ),
    "hw/cases/wrong/expected/stdout": "A WRONG GOLDEN\n",
    "in/Søren Groß/main.sh": `${right}# TODO`,
    "in/Ann Lee/main.sh": "echo before; seq 5001 5060; echo cannot >&2; exit 3",
    "in/Bob Lee/main.sh": "echo planned; exit 0",
    "in/Zoë O’Brien/main.sh": "cat",
    "in/Łukasz/main.sh": `${longError}\n`,
    "in/broken.zip": (await zip({ "main.sh": right })).subarray(0, 60),
    "in/twice/old/main.sh": "cat",
    "in/twice/new/main.sh": right,
    [`in/${hostile}/main.sh`]: `echo '</td><script>alert(1)</script>${"x".repeat(300)}'`,
  });

const programs = { chrome: ["chromium", "google-chrome"], firefox: ["firefox-esr", "firefox"] };
export const browsers = Object.keys(programs);

/** `visit` opens a file of `cwd`/out. Downloads go to `saveTo`. */
export async function browse(context, name, cwd, { isDark = false, saveTo = cwd } = {}) {
  const executablePath = programs[name].map(locate).find(Boolean);
  if (!executablePath) lacks(context, programs[name][0]);
  const isChrome = name === "chrome";
  const browser = await launch({
    browser: name,
    executablePath,
    // Chromium's own sandbox refuses to start as root.
    args: isChrome && process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    downloadBehavior: isChrome ? { policy: "allow", downloadPath: saveTo } : undefined,
    extraPrefsFirefox: {
      "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1,
      // Back then has to load the page again, which is the harder case.
      "browser.sessionhistory.max_total_viewers": 0,
      "browser.download.folderList": 2,
      "browser.download.dir": saveTo,
    },
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 390, height: 700 });
  if (isChrome) {
    const value = isDark ? "dark" : "light";
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
  }
  return {
    page,
    visit: (file) => page.goto(pathToFileURL(join(cwd, "out", file)).href),
    /** The text of those that can be seen. */
    texts: (selector) =>
      page.$$eval(selector, (all) =>
        all.filter((one) => one.checkVisibility()).map((one) => one.textContent),
      ),
  };
}
