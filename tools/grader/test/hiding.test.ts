import fc from "fast-check";
import { expect, test } from "vitest";
import { exposureWarnings } from "../src/disclosure/exposure.ts";
import { publicSharedFiles } from "../src/disclosure/index.ts";
import { studentCopy } from "../src/export/student.ts";
import { renderGradescope } from "../src/lms/gradescope/results-file.ts";
import { classFiles } from "../src/report/class-files.ts";
import { openAssignment } from "../src/workflows/open-assignment.ts";
import { assignmentIn, casesOf, classWith, standIn, upper } from "./stand-in.ts";

const marker = "qzxmarker";

/** Each is a way for an assignment to hold something hidden, with the marker in every part of it. */
const hiddenMaterial = {
  cases: {
    groups: [{ name: `cases ${marker}`, hint: marker, cases: `in-${marker}` }],
    files: {
      ...casesOf(`in-${marker}`, { [marker]: [`a\n${marker}\n`, `A\n${marker.toUpperCase()}\n`] }),
      [`in-${marker}/${marker}/${marker}.txt`]: marker,
    },
  },
  "a golden among visible cases": {
    groups: [{ name: "saved", cases: "cases", outputs: ["saved"] }],
    files: {
      "cases/one/expected/saved": marker,
      "cases/two/case.yaml": `# ${marker}\nexpected: { saved: ${marker} }`,
      [`cases/two/${marker}`]: marker,
    },
  },
  "a command's own files": {
    groups: [{ name: "unit", command: `js test-${marker}`, provide: `for-${marker}` }],
    files: {
      [`for-${marker}/test-${marker}`]: `return files.main.includes("solved") ? "" : { stdout: "${marker}", exitCode: 1 }`,
    },
  },
  "generated inputs": {
    groups: [
      {
        name: "random",
        outputs: ["stdout"],
        generate: `js {assignment}/gen-${marker} {out} {seed}`,
      },
    ],
    files: { [`gen-${marker}`]: `return { write: { "a/stdin": "x\\n${marker}" + args[1] } }` },
  },
};

/** Programs that show all that they can see, in each place that could reach their author. */
const everything = "JSON.stringify([stdin, args, env, files])";
const students = {
  prints: { main: `return ${everything}`, build: "" },
  crashes: { main: `return { stderr: ${everything}, exitCode: 1 }`, build: "" },
  "fails only what is hidden": {
    main: "return stdin.length < 5 ? stdin.toUpperCase() : stdin",
    build: "",
  },
  "keeps files": { main: "return files.kept", build: `return { write: { kept: ${everything} } }` },
  "fails to build": { main: "", build: `return { stdout: ${everything}, exitCode: 1 }` },
};

function assignmentWith(names, shrink, hiddenFirst) {
  const parts = names.map((name) => hiddenMaterial[name]);
  const hidden = parts
    .flatMap(({ groups }) => groups)
    .map((group) => ({ ...group, points: 1, hidden: true }));
  const open = [
    { name: "basic", points: 10, cases: "cases", outputs: ["stdout"] },
    { name: "open", points: 1, command: "js main" },
  ];
  const groups = hiddenFirst ? [...hidden, ...open] : [...open, ...hidden];
  const config = { solution: "sol", shrink, groups, submission: { build: "js build" } };
  const main = `/* solved */ return { stdout: stdin.toUpperCase(), write: { saved: "${marker}" } }`;
  return assignmentIn(
    config,
    Object.assign({ "sol/main": main, "sol/build": "" }, ...parts.map(({ files }) => files)),
  );
}

const pagesOf = (report, release) =>
  [...classFiles(report, release)].filter(([name]) => name.startsWith("feedback/")).join();

function visibleOnGradescope(result) {
  const { tests, ...rest } = JSON.parse(renderGradescope(result, 0));
  return JSON.stringify([rest, tests.filter(({ visibility }) => visibility === "visible")]);
}

test("a marker in any hidden material is in no byte that a student gets", async () => {
  const material = fc.shuffledSubarray(Object.keys(hiddenMaterial), { minLength: 1 });
  const property = fc.asyncProperty(material, fc.boolean(), fc.boolean(), async (...choices) => {
    const dir = assignmentWith(...choices);
    const { report } = await classWith(dir, students, { seed: marker });
    const { tree } = await studentCopy(openAssignment(dir), standIn(), "public");
    const copy = [...tree].map(([path, { bytes }]) => path + bytes);
    const got = [pagesOf(report, false), report.results.map(visibleOnGradescope), copy].join();
    expect(got.toLowerCase()).not.toContain(marker);
    // The marker does reach a page once it is released, so the search above can find it.
    expect(pagesOf(report, true).toLowerCase()).toContain(marker);
  });
  await fc.assert(property, { seed: 9, numRuns: 30 });
});

test("every run of a hidden group is marked as secret, and no other", async () => {
  const machine = standIn();
  await classWith(
    assignmentWith(["cases", "a command's own files"], false, true),
    { a: students.prints },
    { machine },
  );
  const sees = ({ job, tree }) => `${job.stdin}${[...tree.keys()]}`.includes(marker);
  expect(machine.runs.filter(sees).length).toBeGreaterThan(1);
  expect(machine.runs.map(({ secret = false }) => secret)).toEqual(machine.runs.map(sees));
});

test("a golden that a visible group judges a part of is not shown whole, nor exported", async () => {
  const groups = [
    { name: "open", points: 1, cases: "both", only: "^count.*" },
    { name: "rest", points: 1, cases: "both", hidden: true },
  ];
  const dir = assignmentIn({ groups }, casesOf("both", { a: ["", `count 1\n${marker}\n`] }));
  const { report } = await classWith(dir, { crashes: "return { exitCode: 1 }" });
  expect(pagesOf(report, false)).toMatch(new RegExp(`^(?!.*${marker}).*count 1`, "s"));
  await expect(studentCopy(openAssignment(dir), standIn(), "")).rejects.toThrow("cases of its own");
});

test("the students' copy loses a provided file only if a hidden command names it, and no code uses it", () => {
  const command = "js test_util.py checks.py used.py";
  const dir = assignmentIn(
    {
      solution: "solution",
      groups: [basic, { ...hiddenCommand, command }],
      submission: { provide: "given" },
    },
    {
      "solution/main.py": "import used\n",
      ...{ "given/util.py": "", "given/checks.py": "", "given/used.py": "" },
    },
  );
  const assignment = openAssignment(dir);
  const kept = publicSharedFiles(assignment, [assignment.groups[0]], [], () => {});
  expect([...kept.keys()].sort()).toEqual(["used.py", "util.py"]);
});

const hiddenCommand = { name: "unit", points: 1, hidden: true, command: "js test" };
const basic = { name: "basic", points: 1, cases: "cases" };

test.each([
  [[hiddenCommand], [/students can read every file of submission.provide \(test\).*own `provide`/]],
  [[{ ...hiddenCommand, provide: "secret" }], []],
  [[{ ...hiddenCommand, provide: "cases" }], [/students can read every file/]],
  [[{ ...hiddenCommand, provide: "cases", command: "js latest" }], []],
  [[{ ...hiddenCommand, hidden: false }], []],
  [
    [
      { ...hiddenCommand, hidden: false, provide: "cases" },
      { ...basic, hidden: true },
    ],
    [/they are provided too/],
  ],
  [
    [
      { ...basic, only: "O|T" },
      { ...basic, name: "all", hidden: true },
    ],
    [/hold the whole of each golden/],
  ],
])("what students can read of a hidden group is said plainly: %#", (groups, warnings) => {
  const dir = assignmentIn(
    { groups, submission: { provide: "given" } },
    { "given/test": "", "secret/test": upper },
  );
  expect(exposureWarnings(openAssignment(dir))).toEqual(
    warnings.map((one) => expect.stringMatching(one)),
  );
});
