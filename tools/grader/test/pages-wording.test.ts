// What the pages say is what happened.
import { expect, test } from "vitest";
import { folder, read } from "./helpers.ts";
import { grade, right, shout, wrong } from "./shout-in-process.ts";

const basic = { name: "basic", points: 10, cases: "cases" };

/** Grades a class, and gives the folder in which `out` lies. */
async function gradeClass(files) {
  const cwd = folder(files);
  const { stdout, stderr } = await grade(cwd, ["class", "hw", "in", "--out", "out"]);
  if (!stdout.includes("index.html")) throw new Error(stderr);
  return cwd;
}

/** A page's words, without its style sheet and its markup. */
const wordsOf = (cwd, file = "feedback/s.html") =>
  read(cwd, "out", file)
    .replace(/<(style|script)>.*?<\/\1>/gs, "")
    .replace(/(<[^>]*>|\s)+/g, " ");

test("a rate has its input though no student's page has", async () => {
  const words = [..."abcdefghijk", "lastword"];
  const cwd = await gradeClass({ ...shout({}, words), "in/s/main.js": 'return "no"' });
  expect(wordsOf(cwd)).not.toContain("Input lastword");
  expect(wordsOf(cwd, "index.html")).toContain("Input lastword");
});

test("a file that two lines need is on the page once", async () => {
  const cwd = await gradeClass({
    ...shout({ groups: [basic, { ...basic, name: "again" }] }, ["one"]),
    "hw/cases/one/stdin": "x".repeat(3000),
    "in/s/main.js": wrong,
  });
  const page = read(cwd, "out/feedback/s.html");
  const [, target] = page.match(/href="#(file-[^"]+)"/);
  expect(page.match(/<a [^>]*href="data:/g)).toEqual([expect.stringContaining(`id="${target}"`)]);
});

const reports = (tap) => `return { results: [Buffer.from(${JSON.stringify(tap)})] }`;
const only = (group) => ({ groups: [{ ...basic, ...group }] });

// What it is, the assignment's keys, more files, the program, and what its page must say.
test.for([
  ["an empty input", {}, { "hw/cases/one/stdin": "" }, wrong, /The input is empty/],
  ["white space", {}, { "hw/cases/one/stdin": " \n" }, wrong, /Input \(only white space\) ·⏎/],
  ["a missing file", {}, { "hw/cases/one/expected/out": "gold" }, right, /out should hold gold/],
  [
    "a wrong exit status",
    {},
    {},
    'return { stdout: "so far", exitCode: 3 }',
    /^(?!.*crash).*wrong exit status.*Your output so far What to try: The exit status is/,
  ],
  [
    "a partly compared output",
    only({ only: "^\\d+$" }),
    { "hw/cases/one/expected/stdout": "4\n" },
    'return "4 coins"',
    /Only some parts.* Expected parts 4 Your whole output 4 coins/,
  ],
  ["only hidden groups", only({ hidden: true }), {}, wrong, /^(?!.*(0\/0|basic)).*No score yet/],
  [
    "a group that is marked by hand",
    { groups: [basic, { name: "design", points: 5, manual: true }] },
    {},
    right,
    /No score yet.* design still to be marked by hand \?\/5/,
  ],
  [
    "unit tests",
    { solution: "sol", groups: [{ name: "unit", points: 2, tests: "js main.js {results}" }] },
    { "hw/sol/main.js": reports("1..2\nok 1 - a\nok 2 - b\n") },
    reports("1..2\nok 1 - a\nnot ok 2 - b\n"),
    /unit 1 of 2 passed .*Try it/,
  ],
  [
    "a checker that breaks",
    only({ checker: "js {assignment}/check.js", hint: "A hint." }),
    { "hw/check.js": 'return { exitCode: stdin.includes("ONE") ? 42 : 7 }' },
    wrong,
    /^(?!.*(failed|A hint)).*Not graded yet.* basic not graded/,
  ],
])("a feedback page for %s", async ([, config, files, program, said]) => {
  const cwd = await gradeClass({ ...shout(config, ["one"]), ...files, "in/s/main.js": program });
  expect(wordsOf(cwd)).toMatch(said);
});

test("a student whom only a note caught has a remark", async () => {
  const groups = [basic, { name: "beyond", points: 0, vary: "cases", review: false }];
  const numbers = ["1", "25", "7"];
  const cwd = await gradeClass({
    ...shout({ groups }, numbers),
    "in/s/main.js": `return [${numbers}].includes(Number(stdin)) ? stdin : ""`,
  });
  expect(wordsOf(cwd, "index.html")).toMatch(/Remarks s 10 10 no beyond \(note\): \w+/);
});

test("a failure that two groups share is shown in full once", async () => {
  const groups = [basic, { ...basic, name: "again", hint: "A hint." }];
  const cwd = folder({ ...shout({ groups }, ["one"]), "s/main.js": 'return "no"' });
  const { stdout } = await grade(cwd, ["check", "hw", "s"]);
  expect(stdout.match(/What to try/g)).toHaveLength(1);
  expect(stdout).toContain("again: A hint.");
});

test("two long lines are quoted from near their difference, with their spaces", async () => {
  const start = "THE SAME WORDS ".repeat(10);
  const cwd = await gradeClass({
    ...shout({}, ["one"]),
    "hw/cases/one/stdin": `${start}a b\n`,
    "hw/cases/one/expected/stdout": `${start}A B\n`,
    "in/s/main.js": `return "${start}A   C"`,
  });
  const [{ message }] = JSON.parse(read(cwd, "out/report.json")).results[0].checks;
  expect(message).toMatch(/^line 1 should be "….{5,40} A B", not "….{5,40} A {3}C"$/);
});

test("a line that is printed thousands of times is shown twice", async () => {
  const flood = 'return { stdout: "first\\n" + "again\\n".repeat(5000), limit: "output" }';
  const words = wordsOf(await gradeClass({ ...shout({}, ["one"]), "in/s/main.js": flood }));
  expect(words).toContain("first again again ⋮ (this repeats)");
  expect(words.match(/again/g).length).toBeLessThan(6);
});

test("empty submissions and students with none need attention, and blank scores are listed apart", async () => {
  const cwd = folder({
    ...shout({ groups: [basic, { name: "design", points: 5, manual: true }] }),
    "in/ann/main.js": right,
    "in/bob/main.js": " \n",
    "book.csv": `Student,ID,SIS Login ID,hw (7)\nPoints Possible,,,15\n"Lee, Ann",1,ann,\n"Ray, Bob",2,bob,\n"Fox, Cy",3,cy,\n`,
  });
  await grade(cwd, ["class", "hw", "in", "--out", "out", "--gradebook", "book.csv"]);
  expect(wordsOf(cwd, "index.html")).toMatch(
    /Needs attention: 1 submission, and 1 student with no submission bob Every file of this submission is empty.* Fox, Cy In the gradebook.* 2 scores blank/,
  );
});

test("the terminal speaks of the seed only where inputs are made from it", async () => {
  const printed = async (groups) => {
    const cwd = folder({ ...shout({ groups }), "in/s/main.js": right });
    const { stdout, stderr } = await grade(cwd, ["class", "hw", "in", "--out", "out"]);
    return stdout + stderr;
  };
  expect(await printed([basic])).not.toMatch(/seed/i);
  expect(await printed([basic, { name: "more", points: 0, vary: "cases" }])).toMatch(/seed/i);
});
