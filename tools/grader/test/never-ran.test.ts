// No silent zero: work that never ran needs attention, and the class page groups it by its first error.
import { expect, test } from "vitest";
import { renderOverview } from "../src/report/html/overview.tsx";
import { assignmentIn, checkWith, classWith, upper } from "./stand-in.ts";

const build = `const [, error] = /BREAKS (.*)/.exec(files["main.c"] ?? "") ?? []; return error ? { exitCode: 1, stdout: error } : ""`;
const hw = (config = {}, files = {}) =>
  assignmentIn(
    {
      submission: { files: ["main.c"], build: "js build", run: "js main.c", provide: "given" },
      ...config,
    },
    { "given/build": build, "given/lint": "", ...files },
  );
const ends = (how) => `return ${JSON.stringify(how)}`;

test.for([
  ["does not build", "BREAKS main.c:1:1: error: no", true],
  [
    "does not start",
    ends({ exitCode: 1, stderr: "Error: Could not find or load main class A" }),
    true,
  ],
  ["stops at once, for a reason that we do not know", ends({ exitCode: 3, stderr: "?" }), true],
  ["fails on its input", "return { exitCode: 1, stderr: stdin }", false],
  ["prints, and then fails", ends({ exitCode: 1, stdout: "Hello", stderr: "?" }), false],
  ["crashes", ends({ signal: "SIGSEGV" }), false],
  ["is wrong", "return stdin", false],
])("a program that %s", async ([, code, isFlagged]) => {
  const groups = [
    { name: "basic", points: 10, cases: "cases" },
    { name: "style", points: 1, command: "js lint" },
  ];
  const { attention } = await checkWith(hw({ groups }), { "main.c": code });
  expect(attention).toEqual(
    isFlagged ? [expect.stringContaining("None of the submitted code ran")] : [],
  );
});

test("an untouched starter that does not build is nobody's work", async () => {
  const starter = "BREAKS main.c:1:1: error: no\n";
  const dir = hw({ starter: "starter" }, { "starter/main.c": starter });
  const { attention } = await checkWith(dir, { "main.c": starter.replace("\n", "\r\n") });
  expect(attention).toEqual([]);
});

test("the class page groups the submissions by their first error, wherever that lies", async () => {
  const { report } = await classWith(hw(), {
    ann: { "main.c": "BREAKS main.c:9:1: error: <expected>" },
    bo: { "main.c": "BREAKS main.c:3:2: error: no conio" },
    cy: { "main.c": "BREAKS main.c:7:4: error: no conio" },
    di: { "main.c": upper },
    ed: { "a.c": upper, "b.c": upper },
  });
  const page = renderOverview(report, () => "");
  const textOf = (id) =>
    page
      .split(`id="${id}"`)[1]
      .split("</section>")[0]
      .replace(/<[^>]*>/g, " ")
      .replace(/\s+/g, " ");
  expect(textOf("never-ran")).toMatch(/bo cy error: no conio ann error: &lt;expected>/);
  expect(page).not.toMatch(/id="attention".*\b(ann|bo|cy)\b.*id="never-ran"/s);
});
