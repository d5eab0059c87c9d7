// What the pages say is what happened.
import { expect, test } from "vitest";
import { read, right, shout } from "./helpers.ts";
import { browse, gradeClass, mixedClass } from "./pages-class.ts";

const basic = { name: "basic", points: 10, cases: "cases" };

/** A page's words, without its style sheet and its markup. */
const wordsOf = (cwd, file = "feedback/s.html") =>
  read(cwd, "out", file)
    .replace(/<(style|script)>.*?<\/\1>/gs, "")
    .replace(/(<[^>]*>|\s)+/g, " ");

test("the class page opens with who needs attention, and a rate opens to its input", async (context) => {
  const { page, visit, texts } = await browse(context, "chrome", await mixedClass());
  await visit("index.html");
  expect(await texts("header + #attention a")).toEqual(["broken", "twice"]);
  expect(await texts(".reason")).toEqual([
    expect.stringContaining("broken.zip is damaged"),
    expect.stringContaining("Also looks like a submission"),
  ]);
  // Nearly all fail the note `design` too.
  expect(await texts(".rate summary:has(.tag)")).toEqual([expect.stringContaining("basic/wrong")]);
  expect(await texts(".histogram li > span:first-child")).toEqual([
    "2",
    "4",
    "",
    "",
    "",
    "1",
    "",
    "1",
    "",
    "",
    "",
  ]);
  await page.click(".rate summary:has(.tag)");
  expect(await texts(".rate[open] pre")).toEqual(["wrong\n", "A WRONG GOLDEN\n"]);
  expect(await texts(".rate[open] a")).toHaveLength(6);
  expect(await texts("tr:has([href*=Gro]) .tag")).toEqual(["wrong-output", "failed"]);

  await visit("feedback/Søren Groß.html");
  expect(await texts("h2 code")).toContain("! grep -q TODO main.sh");
  expect(await texts(".hint")).toEqual(["Use tr.", "Finish each TODO."]);
  expect(await texts(".try-it pre")).toContainEqual(expect.stringContaining("grep -q TODO"));
  await visit("feedback/Łukasz.html");
  expect(await texts(".try-it pre")).toEqual([expect.stringContaining("sh build.sh")]);
});

test("a rate has its input though no student's page has", async () => {
  const words = [..."abcdefghijk", "lastword"];
  const cwd = await gradeClass({ ...shout({}, words), "in/s/main.sh": "echo no" });
  expect(wordsOf(cwd)).not.toContain("stdin lastword");
  expect(wordsOf(cwd, "index.html")).toContain("stdin lastword");
});

test("a file that two lines need is on the page once", async () => {
  const cwd = await gradeClass({
    ...shout({ groups: [basic, { ...basic, name: "again" }] }, ["one"]),
    "hw/cases/one/stdin": "x".repeat(3000),
    "in/s/main.sh": "cat",
  });
  const page = read(cwd, "out/feedback/s.html");
  const [, target] = page.match(/href="#(file-[^"]+)"/);
  expect(page.match(/<a [^>]*href="data:/g)).toEqual([expect.stringContaining(`id="${target}"`)]);
});

const only = (group) => ({ groups: [{ ...basic, ...group }] });

// What it is, the assignment's keys, more files, the program, and what its page must say.
test.for([
  ["an empty input", {}, { "hw/cases/one/stdin": "" }, "cat", /The input is empty/],
  ["white space", {}, { "hw/cases/one/stdin": " \n" }, "cat", /stdin \(only white space\) ·⏎/],
  ["a missing file", {}, { "hw/cases/one/expected/out": "gold" }, right, /out should hold gold/],
  ["a crash", {}, {}, "echo so far; exit 3", /Printed before it stopped so far/],
  [
    "a partly compared output",
    only({ only: "^\\d+$" }),
    { "hw/cases/one/expected/stdout": "4\n" },
    "echo 4 coins",
    /Only some parts.* Expected parts 4 Your whole output 4 coins/,
  ],
  ["only hidden groups", only({ hidden: true }), {}, "cat", /^(?!.*(0\/0|basic)).*No score yet/],
  [
    "a group that is marked by hand",
    { groups: [basic, { name: "design", points: 5, manual: true }] },
    {},
    right,
    /No score yet.* design still to be marked by hand \?\/5/,
  ],
  [
    "unit tests",
    { solution: "sol", groups: [{ name: "unit", points: 2, tests: "sh main.sh > {results}" }] },
    { "hw/sol/main.sh": "echo 1..2; echo ok 1 - a; echo ok 2 - b" },
    "echo 1..2; echo ok 1 - a; echo not ok 2 - b",
    /unit 1 of 2 passed .*Try it/,
  ],
  [
    "a checker that breaks",
    only({ checker: "sh {assignment}/check.sh", hint: "A hint." }),
    { "hw/check.sh": "grep -q ONE && exit 42; exit 7" },
    "cat",
    /^(?!.*(failed|A hint)).*Not graded yet.* basic not graded/,
  ],
])("a feedback page for %s", async ([, config, files, program, said]) => {
  const cwd = await gradeClass({ ...shout(config, ["one"]), ...files, "in/s/main.sh": program });
  expect(wordsOf(cwd)).toMatch(said);
});

test("a student whom only a note caught has a remark", async () => {
  const groups = [basic, { name: "beyond", points: 0, vary: "cases" }];
  const numbers = ["1", "25", "7"];
  const cwd = await gradeClass({
    ...shout({ groups }, numbers),
    "in/s/main.sh": `grep -xE '${numbers.join("|")}'; exit 0`,
  });
  expect(wordsOf(cwd, "index.html")).toMatch(/Remarks s 10 10 no beyond \(note\): \w+/);
});
