// One run of each command of the built `grade`, as a process. They need only Node and sh.
import { once } from "node:events";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import yauzl from "yauzl";
import { listFiles } from "../../../packages/base/src/tree.ts";
import { folder, grade, graded, read, under, write } from "./helpers.ts";

const doubles = "read n; echo $((2 * n))\n";
const squares = "read n; echo $((n * n))\n";

/** In hw/: a shell program must double a number. Squaring it passes only the visible case. */
const setUp = () =>
  folder({
    ...under("hw", {
      "assignment.yaml": `version: 1
solution: examples/correct
submission: { run: sh main.sh }
groups:
  - { name: basic, points: 6, cases: cases }
  - { name: edge, points: 4, cases: more, hidden: true }
`,
      "examples/correct/main.sh": doubles,
      "examples/squares/main.sh": squares,
      "cases/two/stdin": "2\n",
      "cases/two/expected/stdout": "4\n",
      "more/five/stdin": "5\n",
      "more/five/expected/stdout": "10\n",
    }),
    "in/ann/main.sh": doubles,
    "in/bob/main.sh": squares,
  });

const scoresOf = ({ report }) => report.results.map(({ submission, score }) => [submission, score]);

async function succeed(cwd, line) {
  const { exitCode, stderr } = await grade(cwd, line.split(" "));
  expect(exitCode, stderr).toBe(0);
}

test("grade verify", async () => {
  expect(await graded(setUp(), ["verify", "hw"])).toMatchObject({ score: 10, exitCode: 0 });
});

test("grade check", async () => {
  const { stdout, exitCode } = await grade(setUp(), ["check", "hw", "in/bob"]);
  expect(stdout).toContain('should be "10", not "25"');
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/Score:? 6\/10/)]);
});

test("grade class, then grade publish", async () => {
  const cwd = setUp();
  await succeed(cwd, "class hw in --out out --no-sandbox");
  expect(read(cwd, "out/grades.csv")).toMatch(/\nann,10,10,.*\nbob,6,10,/);
  expect(read(cwd, "out/feedback/bob.html")).toContain("6/6");

  write(cwd, { "out/marks.csv": "submission,adjust\nbob,2\n" });
  await succeed(cwd, "publish out --release");
  expect(read(cwd, "out/grades.csv")).toContain("\nbob,8,10,");
  expect(read(cwd, "out/feedback/bob.html")).toContain("8/10");
});

test("grade audit", async () => {
  const audited = await graded(setUp(), ["audit", "hw"]);
  expect(audited.exitCode).toBe(0);
  expect(Object.fromEntries(scoresOf(audited))).toEqual({ correct: 10, squares: 6 });
});

test("grade new", async () => {
  const cwd = folder();
  await succeed(cwd, "new hw");
  expect(listFiles(join(cwd, "hw"))).toEqual(
    expect.arrayContaining([
      "assignment.yaml",
      "assignment.schema.json",
      "examples/correct/main.js",
    ]),
  );
});

test("grade export student", async () => {
  const cwd = setUp();
  await succeed(cwd, "export student hw --out copy");
  expect(listFiles(join(cwd, "copy")).sort()).toEqual([
    ".gitattributes",
    "assignment.yaml",
    "cases/two/expected/stdout",
    "cases/two/stdin",
  ]);
});

test("grade export gradescope, then grade on-gradescope", async () => {
  const cwd = setUp();
  await succeed(cwd, "export gradescope hw --out a.zip");
  const files = await unzip(join(cwd, "a.zip"));
  expect(Object.keys(files)).toEqual(expect.arrayContaining(["setup.sh", "run_autograder"]));

  write(join(cwd, "autograder"), { ...under("source", files), "submission/main.sh": squares });
  await succeed(cwd, "on-gradescope autograder");
  expect(JSON.parse(read(cwd, "autograder/results/results.json")).score).toBe(6);
});

/** The files of a zip, by path. */
async function unzip(path) {
  const archive = await yauzl.openPromise(path);
  const files = {};
  for await (const entry of archive.eachEntry()) {
    files[entry.fileName] = await buffer(await archive.openReadStreamPromise(entry));
  }
  return files;
}

test("grade mark", async () => {
  const cwd = setUp();
  await succeed(cwd, "class hw in --out out");
  const server = grade(cwd, ["mark", "out", "--port", "0"]);
  const [printed] = await once(server.stdout, "data");
  const [address] = `${printed}`.match(/http:\S+/);
  const [view, script] = await Promise.all([fetch(`${address}class`), fetch(`${address}page.js`)]);
  expect((await view.json()).students.map(({ score }) => score)).toEqual([10, 6]);
  expect(await script.text()).toContain("Next unmarked");
  server.kill("SIGINT");
  expect((await server).exitCode).toBe(130);
});
