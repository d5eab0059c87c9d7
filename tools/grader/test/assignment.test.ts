import { expect, test } from "vitest";
import { openAssignment } from "../src/workflows/open-assignment.ts";
import { folder } from "./helpers.ts";
import { grade, graded, right, shout } from "./shout-in-process.ts";

const yaml = `version: 1
reference: js {assignment}/ref
submission:
  run: js main.js
groups:
  - name: basic
    points: 10
    cases: cases
`;
const withYaml = (text, more = {}) =>
  folder({ ...shout(), "hw/assignment.yaml": text, "s/main.js": right, ...more });

/** The mistakes, a line each, with paths as from the folder above the assignment. */
function mistakesIn(text, more) {
  const cwd = withYaml(text, more);
  try {
    openAssignment(`${cwd}/hw`);
    return [];
  } catch (error) {
    return error.message.replaceAll(`${cwd}/`, "").split("\n");
  }
}

test.each([
  [
    yaml.replace("points", "ponts"),
    'hw/assignment.yaml:7: unknown key "ponts"; did you mean "points"?',
  ],
  [`${yaml}limits: { second: 1 }\n`, ':9: unknown key "second"; did you mean "seconds"?'],
  [`${yaml}only: x\n`, ':9: "only" belongs in a group'],
  [`${yaml}provide: x\n`, ':9: "provide" belongs under submission or in a group'],
  [`${yaml}    seconds: 1\n`, ':9: "seconds" belongs under limits'],
  [`${yaml}    shrink: true\n`, ':9: "shrink" belongs at the top'],
  [yaml.replace("10", "ten"), ':7: groups[0].points must be a number, not "ten"'],
  [yaml.replace("version: 1", "version: 2"), ":1: version must be 1"],
  [yaml.replace(/reference.*\n/, "shrink: true\n"), '"shrink" needs a solution or a reference'],
  [yaml.replace("run: js main.js", "build: make"), ':8: "cases" needs submission.run'],
  [`${yaml}    hidden: true\n    provide: cases\n`, ':10: students must not see "cases"'],
  [`${yaml}env: { "A B": c }\n`, "is not a name that can stand here"],
  [yaml.replace("  run", "\trun"), "hw/assignment.yaml:4:"],
  [yaml.replace("cases: cases", "cases: none"), ":8: there is no folder hw/none"],
  [yaml.replace("main.js", "main.js | sort"), "is not run by a shell"],
  [yaml.replace("  run", "  ignore: [*.o]\n  run"), ':4: put "*.o" in quotes'],
  [`${yaml}    only: "("\n`, ":9: groups[0].only Invalid regular expression"],
  [`${yaml}    only: THREE\n`, "matches nothing"],
  [`${yaml}    outputs: [out.txt]\n`, "expected/out.txt: no such golden"],
  [`${yaml}    outputs: [stdout, Out.txt]\n`, 'has "Out.txt" in its outputs'],
  [`${yaml}    memcheck: true\n`, ":9: valgrind would check another program"],
  [
    `${yaml}  - { name: more, points: 1, cases: cases/one }\n`,
    ':9: "cases/one" lies inside "cases"',
  ],
  [
    yaml.replace("js {assignment}/ref", "cat ./assignment.yaml"),
    "write {assignment}/assignment.yaml",
  ],
  [yaml.replace("js {assignment}/ref", "{assignment}/ref"), "quote a value"],
  [yaml.replace("main.js", "{assignment}/main.js"), ":4: a submission cannot see {assignment}"],
  [`${yaml}    command: make\n`, "needs exactly one of"],
  [`${yaml}  - { name: basic, points: 1, cases: cases }\n`, ":9: groups[1].name is used twice"],
])("a mistake is named, with its place: %#", (text, message) => {
  expect(mistakesIn(text).join("\n")).toContain(message);
});

test("all mistakes are told at once, and none that only follows from another", () => {
  const text = `${yaml.replace("js {assignment}/ref", "cat ./assignment.yaml")}    hiden: true
  - { name: b, points: ten, cases: none }
  - { name: c, points: 1, generate: gen, provide: absent }
  - { name: d, points: 1, comand: make }
due: 3
table: 3
`;
  const files = { "hw/cases/one/case.yaml": "exitcode: 1", "hw/cases/x/stdin": "x" };
  expect(mistakesIn(text, files).map((line) => line.replace("hw/assignment.yaml", ""))).toEqual([
    ':9: unknown key "hiden"; did you mean "hidden"?',
    ':10: groups[1].points must be a number, not "ten"',
    ':12: unknown key "comand"; did you mean "command"?',
    ':13: "due" belongs under late',
    ':14: unknown key "table"',
    ":2: this runs in a scratch folder, so write {assignment}/assignment.yaml",
    'hw/cases/one/case.yaml:1: unknown key "exitcode"; did you mean "exitCode"?',
    ":10: there is no folder hw/none",
    ":11: there is no folder hw/absent",
    ":11: the generator must be told where to write: {out}",
    expect.stringContaining("hw/cases/x/expected/stdout: no such golden"),
  ]);
});

test.each([
  [yaml.replace("10", "ten"), "must be a number"],
  [yaml.replace("  run", "  needs: [no-such-tool]\n  run"), "needs no-such-tool"],
])("a faulty assignment is exit 2 and a message: %#", async (text, message) => {
  const { stdout, stderr, exitCode } = await grade(withYaml(text), ["check", "hw", "s"]);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect([stdout, exitCode]).toEqual(["", 2]);
});

test.each([
  [["chek"], "Did you mean check?"],
  [["check", "none"], "neither a folder nor a bundled assignment"],
  [["check", "hw", "none"], "none: no such file or folder"],
  [["class", "hw", "s/main.js", "--out", "o"], "main.js is one file, not a class"],
  [["check", "hw", "s", "--group", "basc"], 'did you mean "basic"?'],
  [["check", "hw", "s", "--jobs", "0"], "whole number"],
])("grade %j is exit 2 and a message", async (args, message) => {
  const { stderr, exitCode } = await grade(withYaml(yaml), args);
  expect(stderr).toContain(message);
  expect(exitCode).toBe(2);
});

test.each([
  ["CRLF and a byte-order mark", `\uFEFF${yaml.replaceAll("\n", "\r\n")}`],
  ["no-break spaces", yaml.replaceAll(" ", "\u00a0")],
  ["a quoted number and an empty key", `title:\n${yaml.replace("10", '"10"')}`],
  ["UTF-16", Buffer.from(`\uFEFF${yaml}`, "utf16le")],
])("reads assignment.yaml with %s", async (_, text) => {
  expect((await graded(withYaml(text), ["check", "hw", "s"])).score).toBe(10);
});

test("case.yaml gives args as typed, an exit code and other names", async () => {
  const cwd = withYaml(yaml, {
    "hw/cases/x/case.yaml": "args: [007, 1.50]\nexitCode: 3\nstdin: in\nexpected: { stdout: out }",
    "hw/cases/x/in": "hello\n",
    "hw/cases/x/out": "007 1.50 hello main.js\n",
    "s/main.js": `const words = [...args, stdin.trim(), ...Object.keys(files)];
      return { stdout: words.join(" "), exitCode: 3 }`,
  });
  expect((await graded(cwd, ["check", "hw", "s"])).checks[2]).toMatchObject({
    name: "x",
    status: "passed",
  });
});

test("an ending that Notepad added is refused, not taken for an input file", async () => {
  const cwd = withYaml(yaml, { "hw/cases/x/stdin.txt": "a\n" });
  expect((await grade(cwd, ["verify", "hw", "--update"])).stderr).toContain(
    "stdin.txt: rename it to stdin",
  );
});

test.each(["utf8", "utf16le"])(
  "a golden saved as %s with a mark fails no student",
  async (encoding) => {
    const cwd = withYaml(yaml, {
      "hw/cases/one/expected/stdout": Buffer.from("\uFEFFONE\r\n", encoding),
    });
    expect((await graded(cwd, ["check", "hw", "s"])).score).toBe(10);
  },
);
