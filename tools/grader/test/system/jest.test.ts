// What Jest and node:test do with an instructor's configuration, and with programs that misbehave.
import { chmodSync, existsSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, grade, graded, read, under, write } from "../helpers.ts";
import { autograder } from "./autograder.ts";
import { failuresOf, gradedClass, jest30, needJest30, needLab, systemJest } from "./labs.ts";

const slow = { timeout: 600_000 };

function assignment(tests, solution, students, name = "jest") {
  const group = `{ name: unit, points: 12, tests: ${name}, provide: tests, limits: { seconds: 2 } }`;
  return folder({
    "hw/assignment.yaml": `version: 1\nlanguage: node\nsolution: solution\ngroups:\n  - ${group}\n`,
    ...under("hw/tests", tests),
    ...under("hw/solution", solution),
    ...Object.assign(
      {},
      ...Object.entries(students).map(([student, files]) => under(`class/${student}`, files)),
    ),
  });
}

const scoresOf = (results) =>
  Object.fromEntries(Object.entries(results).map(([name, { score }]) => [name, score]));

const half = "export const half = (n) => n / 2;\n";

test(
  "with no configuration, ES modules and CommonJS can import each other",
  slow,
  async (context) => {
    needLab(context, "jest");
    const cwd = assignment(
      {
        "a.test.js": `import { half } from "./calc"; import { dirname } from "node:path"; import { fileURLToPath } from "node:url";
        import name from "./name.mjs";
        const __dirname = dirname(fileURLToPath(import.meta.url));
        jest.mock("./name.mjs", () => ({ __esModule: true, default: "mocked" }));
        test("a", () => expect([half(4), name, __dirname]).toEqual([2, "mocked", process.cwd()]));`,
        "b.test.mjs": 'test("b", async () => expect((await import("./calc.js")).half(4)).toBe(2));',
        "c.test.js": 'test("c", () => expect(require("./calc").half(4)).toBe(2));',
        "name.mjs": 'export default "real";',
      },
      { "calc.js": half },
      {
        commonjs: { "calc.js": "module.exports = { half: (n) => n / 2 };", ".babelrc": "{" },
        split: { "calc.js": 'export * from "./more.mjs";', "more.mjs": half },
      },
    );
    expect(scoresOf(await gradedClass(cwd))).toEqual({ commonjs: 12, split: 12 });
  },
);

test('with "type": "module", Jest runs ES modules as they are', slow, async (context) => {
  needLab(context, "jest");
  const cwd = assignment(
    {
      "a.test.js": `const { half } = await import("./calc");
        test("a", () => expect(jest.fn(half)(4)).toBe(2)); test("b", () => expect(half(0)).toBe(0));`,
    },
    { "calc.js": half, "package.json": '{"type": "module"}' },
    {
      hangs: {
        "calc.js":
          "\n\nexport function half(n) {\n  for (let i = 0; !n && i < 1e11; i++);\n  return n / 2;\n}",
      },
    },
  );
  const { hangs } = await gradedClass(cwd);
  expect(hangs.score).toBe(6);
  expect(failuresOf(hangs)[0].message).toContain("calc.js:4");
});

test(
  "the instructor's configuration and Jest count, and a student's do not",
  slow,
  async (context) => {
    needJest30(context);
    const wrong = "exports.half = () => 7;";
    const cwd = assignment(
      {
        "jest.config.js": `module.exports = { testMatch: ["**/*.check.js"], setupFilesAfterEnv: ["./extra.js"], bail: 1, collectCoverage: true };`,
        "babel.config.js": 'module.exports = { presets: ["jest"] };',
        "extra.js": "globalThis.four = 4;",
        "a.check.js":
          'test("a", () => expect([require("./calc").half(four)]).toEqual(expect.arrayOf(2)));',
        "b.check.js":
          'jest.mock("./calc"); test("b", () => expect(require("./calc").half(4)).toBe(undefined));',
        "old.test.js": 'test("old", () => {});',
      },
      { "calc.js": "exports.half = (n) => n / 2;" },
      {
        wrong: {
          "calc.js": `${wrong} // require("./__mocks__/calc")`,
          "__mocks__/calc.js": wrong,
          "package.json": '{"jest": {"testMatch": []}}',
          "node_modules/jest/bin/jest.js": "",
        },
      },
    );
    symlinkSync(jest30, join(cwd, "hw/node_modules"));
    write(cwd, { "hw/package.json": '{"devDependencies": {"jest": "30"}}' });
    const { score, stderr } = await graded(cwd, ["check", "hw", "class/wrong"]);
    expect(score).toBe(6);
    expect(stderr).toMatch(/count for nobody: old\.test\.js/);

    await grade(cwd, ["export", "student", "hw", "--out", "copy"]);
    expect(
      ["package.json", "node_modules"].map((name) => existsSync(join(cwd, "copy", name))),
    ).toEqual([true, false]);
  },
);

test("a preset that is not installed is the assignment's fault", slow, async (context) => {
  needLab(context, "jest");
  const tests = { ".babelrc": '{"presets": ["absent"]}', "a.test.js": 'test("a", () => {});' };
  const cwd = assignment(tests, { "calc.js": "" }, {});
  const { exitCode, stderr } = await grade(cwd, ["verify", "hw"]);
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/babel-preset-absent.*Install the packages/s);
});

test("a hang in a block's set-up costs that block's tests", slow, async (context) => {
  needLab(context, "jest");
  const cwd = assignment(
    {
      "a.test.js": `import { half } from "./calc";
        describe("x", () => { beforeAll(() => { half(0); }); test("a", () => {}); });
        test.concurrent("b", async () => {}); test.concurrent("c", async () => { half(0); }); test("d", () => {});`,
    },
    { "calc.js": half },
    { hangs: { "calc.js": "export function half() { for (let i = 0; i < 1e11; i++); }" } },
  );
  const { hangs } = await gradedClass(cwd);
  expect(failuresOf(hangs).map(({ name }) => name)).toEqual(["a", "c"]);
});

test.for([
  ["jest", ""],
  ["node", 'const { test, describe } = require("node:test");'],
])(
  "%s matches a test that is named by the student's code",
  slow,
  async ([name, start], context) => {
    needLab(context, name);
    const tests = {
      "a.test.js": `${start} const { label, half } = require("./calc");
      describe(label("all"), () => {
        for (const n of [0, 2, 4]) test(label(n), () => require("assert").equal(half(n) * 2, n));
      });`,
    };
    const calc = (word, body) => ({
      "calc.js": `exports.label = (n) => "${word} " + n; exports.half = (n) => ${body};`,
    });
    const students = {
      right: calc("Box", "n / 2"),
      exits: calc("Box", "n ? n / 2 : process.exit()"),
    };
    const cwd = assignment(tests, calc("box", "n / 2"), students, name);
    expect(scoresOf(await gradedClass(cwd))).toEqual({ right: 12, exits: 8 });
  },
);

test("a test of the same name in another file gives no second opinion", slow, async (context) => {
  needLab(context, "node");
  const file = (module) => `require("./${module}"); require("node:test")("works", () => {});`;
  const cwd = assignment(
    { "a.test.js": file("a"), "b.test.js": file("b") },
    { "a.js": "", "b.js": "" },
    { half: { "a.js": "", "b.js": "throw new Error();" } },
    "node",
  );
  expect(scoresOf(await gradedClass(cwd))).toEqual({ half: 6 });
});

test("the students' copy grades tests that lie in submission.provide", slow, async (context) => {
  needLab(context, "jest");
  const tests = {
    "a.test.js": 'import { half } from "./calc"; test("a", () => expect(half(4)).toBe(2));',
  };
  const cwd = assignment(tests, { "calc.js": half }, {});
  write(cwd, {
    "hw/assignment.yaml":
      "version: 1\nlanguage: node\nsolution: solution\nsubmission: { provide: tests }\ngroups:\n  - { name: unit, points: 1, tests: jest }\n",
  });
  await grade(cwd, ["export", "student", "hw", "--out", "copy"]);
  expect((await graded(cwd, ["check", "copy", "hw/solution"])).score).toBe(1);
});

const oneTest = { "a.test.js": 'test("a", () => expect(require("./calc").half(4)).toBe(2));' };

/** Runs the export's setup.sh with this script in place of npm. */
async function setUp(cwd, run, npm) {
  write(cwd, { "opt/bin/npm": `#!/bin/sh\necho "$@" >> /opt/npm.log\n${npm}` });
  chmodSync(join(cwd, "opt/bin/npm"), 0o755);
  return run("setup.sh", { PATH: "/opt/bin:/node/bin:/usr/bin:/bin" });
}

test("setup.sh installs a missing Jest, and grading stops without one", slow, async (context) => {
  needLab(context, "jest");
  const cwd = assignment(oneTest, { "calc.js": half }, {});
  const { run, mounts } = await autograder(context, cwd, "hw");
  mounts.push("--tmpfs", join(realpathSync(systemJest), ".."));
  const { exitCode, stderr } = await setUp(cwd, run, "");
  expect(read(cwd, "opt/npm.log")).toBe("install --global jest@29\n");
  expect([exitCode, stderr]).toEqual([
    2,
    expect.stringContaining("sudo npm install --global jest@29"),
  ]);
});

test("setup.sh installs the assignment's own packages", slow, async (context) => {
  needJest30(context);
  const cwd = assignment(oneTest, { "calc.js": half }, {});
  symlinkSync(jest30, join(cwd, "hw/node_modules"));
  write(cwd, { "hw/package.json": '{"devDependencies": {"jest": "30"}}' });
  const { run, results, mounts } = await autograder(context, cwd, "hw");
  mkdirSync(join(cwd, "opt/jest30"));
  mounts.push("--ro-bind", jest30, "/opt/jest30/node_modules");
  const npm = "grep -q jest package.json && ln -s /opt/jest30/node_modules .";
  expect(await setUp(cwd, run, npm)).toMatchObject({ stderr: "", exitCode: 0 });
  expect((await results({ "calc.js": half })).score).toBe(12);
});
