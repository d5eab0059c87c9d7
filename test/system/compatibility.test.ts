// What worked with release 671f663 must work with every later one. These tests see only what a user
// sees: the built commands and libraries. test/releases/README.md describes the stored files.
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { folder, read, root, start } from "../support.ts";

const release = join(root, "test/releases/671f663");
const readJson = (...path) => JSON.parse(read(...path));

describe("the command lines", () => {
  const usage = Object.entries(readJson(release, "grade-usage.json"));

  test.for(usage)("`%s` lists its verbs and flags", async ([command, terms]) => {
    const help = await run(folder(), `${command} --help`);
    expect(termsOf(help)).toEqual(expect.arrayContaining(terms));
  });

  test.for([
    ["grade --version", /^\d+\.\d+\.\d+/],
    ["game --version", /^\d+\.\d+\.\d+/],
    ["game --help", /game deal/],
    ["game -h", /game deal/],
    ["game alice.txt bob.txt", /Alice picked matching card c 3/],
    ["game --trees alice.txt bob.txt", /Alice picked matching card c 3/],
    ["game deal --seed 1 --count 3 --out deals", /\b3 deals/],
    ["animal --version", /^\d+\.\d+\.\d+/],
    ["animal --help", /animal show/],
    ["animal -h", /animal show/],
    ["animal show", /Is it a cow\?/],
    ["animal show zoo", /Is it a yak\?/],
  ])("`%s` is accepted", async ([line, output]) => {
    const dir = folder({
      "alice.txt": "c 3\n",
      "bob.txt": "c 3\n",
      animalData: read(release, "animalData"),
      zoo: read(release, "animalData").replace("a cow", "a yak"),
    });
    expect(await run(dir, line)).toMatch(output);
  });
});

test("a program written for the libraries compiles, and prints the same", async () => {
  const dir = copyOf("libraries.mts");
  mkdirSync(join(dir, "node_modules/@goldleaf"), { recursive: true });
  for (const name of ["bst", "question-tree"]) {
    symlinkSync(join(root, "packages", name), join(dir, "node_modules/@goldleaf", name));
  }
  const tsc = join(root, "node_modules/.bin/tsc");
  await execa({ cwd: dir })`${tsc} --strict --module nodenext --target es2023 libraries.mts`;
  const { stdout } = await execa({ cwd: dir })`${process.execPath} libraries.mjs`;
  expect(`${stdout}\n`).toBe(read(release, "libraries.out"));
});

test("`game deal` deals the same cards from the same seed", async () => {
  const dir = folder();
  await run(dir, "game deal --seed pinned --out deals");
  const files = filesIn(join(dir, "deals")).map((path) => [path, read(dir, "deals", path)]);
  expect({
    first: Object.fromEntries(files.slice(0, 6)),
    files: files.length,
    sha256: createHash("sha256").update(JSON.stringify(files)).digest("hex"),
  }).toEqual(readJson(release, "deals.json"));
});

test.for([
  ["animal", "animalData"],
  ["animal --data zoo", "zoo"],
])("`%s` loads a stored game, and saves it back whole", async ([line, name]) => {
  const saved = read(release, "animalData");
  const dir = folder({ [name]: saved });
  await run(dir, line, { input: "save\nquit\n" });
  expect(read(dir, name)).toBe(saved);

  // Learning something proves that the file is really written. The empty category is the only
  // "N:" with no indent.
  await run(dir, line, { input: "vegetable\na leek\nsave\nquit\n" });
  expect(read(dir, name)).toBe(saved.replace(/^N:\n/m, "T: Is it a leek?\n N:\n N:\n"));
});

describe("the stored assignment", () => {
  const stored = readJson(release, "grades/report.json");

  test("is verified by `grade` with no verb", async () => {
    const dir = copyOf("sum");
    const { results } = JSON.parse(await run(join(dir, "sum"), "grade --json --no-sandbox"));
    expect(results).toMatchObject([{ assignment: "sum", title: "Sum" }]);
    expect(new Set(results[0].checks.map(({ status }) => status))).toEqual(new Set(["passed"]));
  });

  test("gives its class the same report and the same grades", async () => {
    const dir = copyOf("sum", "class");
    await run(dir, "grade class sum class --out grades --seed pinned --no-sandbox");
    const report = readJson(dir, "grades/report.json");

    const fields = new Set(fieldsOf(report));
    expect.soft(fieldsOf(stored).filter((field) => !fields.has(field))).toEqual([]);
    expect.soft(report).toMatchObject({ version: stored.version, seed: stored.seed });
    expect.soft(report.results.map(verdictsOf)).toEqual(stored.results.map(verdictsOf));
    expect.soft(read(dir, "grades/grades.csv")).toBe(read(release, "grades/grades.csv"));
    expect
      .soft(filesIn(join(dir, "grades")))
      .toEqual(expect.arrayContaining(filesIn(join(release, "grades"))));
  });

  test("is regraded into its old --out folder with the same seed and no .kept file", async () => {
    // A file is set aside only when its content changes. One student fewer and --release change
    // every file but the seed.
    const dir = copyOf("sum", "class", "grades");
    rmSync(join(dir, "class/crash"), { recursive: true });
    await run(dir, "grade class sum class --out grades --release --no-sandbox");

    const report = readJson(dir, "grades/report.json");
    expect(report.seed).toBe(stored.seed);
    expect(report.results).toHaveLength(stored.results.length - 1);
    const files = filesIn(join(dir, "grades"));
    expect(files.filter((path) => path.includes(".kept-"))).toEqual([]);
    expect(files).not.toContain("feedback/crash.html");
  });

  test.for([
    ["right", 0],
    ["untidy", 1],
  ])("as a student's copy, gives `%s` the same visible scores", async ([name, exitCode]) => {
    const line = `grade check handout class/${name} --json --no-sandbox`;
    const { results } = JSON.parse(await run(copyOf("handout", "class"), line, { exitCode }));
    const { groups } = stored.results.find(({ submission }) => submission === name);
    expect(results[0].groups).toMatchObject(groups.filter(({ hidden }) => !hidden));
  });
});

/** Runs a command line in `cwd` with an empty cache, checks its exit status, and returns stdout. */
async function run(cwd, line, { exitCode = 0, input = "" } = {}) {
  const [name, ...args] = line.split(" ");
  const result = await start(name, args, { cwd, input, env: { XDG_CACHE_HOME: folder() } });
  expect(result.exitCode, `${line}\n${result.stderr}`).toBe(exitCode);
  return result.stdout;
}

/** A temporary folder with copies of some stored files, so that no test can change the originals. */
function copyOf(...names) {
  const dir = folder();
  for (const name of names) cpSync(join(release, name), join(dir, name), { recursive: true });
  return dir;
}

function filesIn(dir) {
  return readdirSync(dir, { recursive: true })
    .filter((path) => statSync(join(dir, path)).isFile())
    .sort();
}

/** The verbs and flags that start a line of help. A flag that takes a value ends in " VALUE". */
function termsOf(help) {
  const lines = help.matchAll(/^ {2}(?:(-\w), )?(?:(--[\w-]+)( <)?|(\w+))/gm);
  return [...lines]
    .flatMap(([, short, flag, value, verb]) => [short, value ? `${flag} VALUE` : flag, verb])
    .filter(Boolean);
}

/**
 * Every field as "path: type". Results, groups and checks are told apart by position. The items of
 * other lists, such as the rows of a diff, share one path, because their number may change.
 */
function fieldsOf(value, path = "report") {
  if (value === null) return [`${path}: null`];
  if (typeof value !== "object") return [`${path}: ${typeof value}`];
  if (!Array.isArray(value)) {
    const fields = Object.entries(value).flatMap(([key, one]) => fieldsOf(one, `${path}.${key}`));
    return [`${path}: object`, ...fields];
  }
  const byPosition = /\.(results|groups|checks)$/.test(path);
  const items = value.flatMap((item, i) => fieldsOf(item, `${path}[${byPosition ? i : ""}]`));
  return [`${path}: array`, ...items];
}

/** The part of a result whose values must stay. Messages, logs and commands may be reworded. */
function verdictsOf(result) {
  return {
    ...pick(result, "assignment", "title", "submission", "score", "maxScore"),
    groups: result.groups.map((group) =>
      pick(group, "name", "hidden", "hint", "score", "maxScore"),
    ),
    checks: result.checks.map((check) => ({
      ...pick(check, "group", "name", "hidden", "status", "score", "maxScore"),
      input: pick(check.evidence, "args", "files", "stdin"),
      shrunkInput: pick(check.counterexample, "args", "files", "stdin"),
    })),
  };
}

function pick(object, ...keys) {
  return object && Object.fromEntries(keys.map((key) => [key, object[key]]));
}
