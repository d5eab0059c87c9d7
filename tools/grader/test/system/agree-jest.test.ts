// The ways to write a test that Jest's manual gives, with the system's Jest 29 and an assignment's Jest 30.
import { test } from "vitest";
import { expectAgreement } from "./agreement.ts";
import { jest30, needJest30, needLab } from "./labs.ts";

const calc = (half) => `exports.half = (n) => ${half};
exports.later = (f) => setTimeout(f, 60_000);
exports.read = () => require("./store").value;
`;
const store = "exports.value = 1;";

/** The wrong program is wrong only for 0, so `bad` fails with it and `good` does not. */
const good = "expect(half(4)).toBe(2)";
const bad = "expect(half(0)).toBe(0)";
const file = (code) => `const { half, later, read } = require("./calc");\n${code}\n`;
const row = (name, code, runs, fails) => [`${name}.test.js`, file(code), runs, fails];

const rows = [
  row("aliases", `test("a", () => ${good}); it("b", () => ${bad});`, 2, 1),
  row(
    "nested",
    `describe("x", () => { describe("y", () => { test("a", () => ${bad}); }); test("a", () => ${good}); });`,
    2,
    1,
  ),
  row(
    "names",
    `test("a > b", () => ${good}); test("é \\n $.*", () => ${bad}); test(function named() {}, () => ${good});
     describe(class Box {}, () => { test(7, () => ${good}); });
     test("x", () => ${good}); describe("x", () => { test("in", () => ${bad}); });`,
    6,
    2,
  ),
  row(
    "twins",
    `test("a", () => ${bad}); test("a", () => ${good}); test("b", () => ${good});`,
    2,
    1,
  ),
  row(
    "tables",
    `test.each([[0, 0], [4, 2]])("%i gives %p", (n, h) => expect(half(n)).toBe(h));
     test.each([{ n: 0 }, { n: 2 }])("row $# has $n", ({ n }) => expect(half(n) * 2).toBe(n));
     test.each\`
       n      | h
       \${0}  | \${0}
       \${6}  | \${3}
     \`("template $n", ({ n, h }) => expect(half(n)).toBe(h));
     describe.each([0, 8])("block %d", (n) => { test("a", () => expect(half(n) * 2).toBe(n)); });`,
    8,
    4,
  ),
  row(
    "async",
    `test("promise", () => expect(Promise.resolve(half(0))).resolves.toBe(0));
     test("await", async () => { await null; ${good}; });
     test("done", (done) => { setTimeout(() => done(half(0) ? new Error("no") : undefined), 1); });
     test("generator", function* () { yield Promise.resolve(); ${good}; });
     test("timeout", () => new Promise((resolve) => half(0) || resolve()), 200);`,
    5,
    3,
  ),
  row(
    "concurrent",
    `test.concurrent("a", async () => ${bad});
     test.concurrent.each([2, 4])("b %i", async (n) => expect(half(n)).toBe(n / 2));`,
    3,
    1,
  ),
  row(
    "failing",
    `test.failing("a", () => expect(half(0)).toBe(7));
     test.failing.each([4])("b %i", (n) => expect(half(n)).toBe(0));`,
    2,
    1,
  ),
  row(
    "counts",
    `test("a", () => { expect.assertions(1); if (half(0) === 0) ${good}; });
     test("b", () => { expect.hasAssertions(); if (half(0) === 0) ${good}; });`,
    2,
    2,
  ),
  row(
    "skips",
    `test.skip("skip-1", () => {}); xit("skip-2", () => {}); test.todo("skip-3");
     describe.skip("x", () => { test("skip-4", () => {}); }); xtest.each([5])("skip-%i", () => {});
     test("a", () => ${good}); xtest("a", () => {});`,
    1,
    0,
  ),
  row(
    "only",
    `test.only("a", () => ${bad}); fdescribe("x", () => { it("b", () => ${good}); }); test("skip-6", () => {});`,
    2,
    1,
  ),
  row(
    "hooks",
    `let n; beforeAll(() => { n = 2; }); beforeEach(() => { n *= 2; }); afterEach(() => { n /= 2; }); afterAll(() => {});
     test("a", () => expect(half(n)).toBe(2));
     describe("all", () => { beforeAll(() => { ${bad}; }); test("b", () => {}); test("c", () => {}); });
     describe("before", () => { beforeEach(() => { ${bad}; }); test("d", () => {}); });
     describe("after", () => { afterEach(() => { ${bad}; }); test("e", () => {}); });`,
    5,
    4,
  ),
  row(
    "retries",
    `jest.retryTimes(1); let tries = 0;
     test("a", () => expect(++tries).toBe(2)); test("b", () => ${bad});`,
    2,
    1,
  ),
  row(
    "mocks",
    `jest.mock("./store"); afterEach(() => jest.restoreAllMocks());
     test("module", () => expect(read()).toBe(5));
     test("fs", () => { jest.spyOn(require("fs"), "writeSync").mockReturnValue(0); ${bad}; });
     test("timers", () => { jest.useFakeTimers(); const f = jest.fn(); later(f); jest.runAllTimers(); expect(f).toHaveBeenCalled(); });`,
    3,
    1,
  ),
  row(
    "snapshots",
    `test("a", () => expect(half(0)).toMatchSnapshot()); test("b", () => expect(half(4)).toMatchInlineSnapshot(\`2\`));`,
    2,
    1,
  ),
  row("shared", 'require("./examples")(half);', 1, 1),
  ["docblock.test.js", `/** @jest-environment node */\n${file(`test("a", () => ${good});`)}`, 1, 0],
  ["__tests__/folder.js", file(`test("a", () => ${bad});`).replace("./", "../"), 1, 1],
  ["other_name.js", file(`test("a", () => ${bad});`), 1, 1],
  [
    "mixed.test.js",
    file('require("node:test")("a", () => require("node:assert").equal(half(0), 0));'),
    1,
    1,
  ],
];

const table = {
  language: "node",
  solution: {
    "calc.js": calc("n / 2"),
    "store.js": store,
    "own.test.js": 'test("own", () => {});',
  },
  wrong: {
    "calc.js": calc("(n || 14) / 2"),
    "store.js": store,
    "jest.config.js": "throw 1",
  },
  others: {
    "examples.js": `module.exports = (half) => { test("a", () => ${bad}); };`,
    "__mocks__/store.js": "exports.value = 5;",
    "__snapshots__/snapshots.test.js.snap":
      "// Jest Snapshot v1, https://goo.gl/fbAQLP\n\nexports[`a 1`] = `0`;\n",
  },
  rows,
  skipped: ["a", ...[1, 2, 3, 4, 5, 6].map((n) => `skip-${n}`)],
};

const slow = { timeout: 600_000 };

test("our driver and the system's Jest agree", slow, async (context) => {
  needLab(context, "jest");
  await expectAgreement({ ...table, tests: "node" });
});

test("our driver and an assignment's own Jest 30 agree", slow, async (context) => {
  needJest30(context);
  const header = "// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing";
  const snapshot = {
    "__snapshots__/snapshots.test.js.snap": `${header}\n\nexports[\`a 1\`] = \`0\`;\n`,
  };
  const version = row("version", 'test("30", () => expect(expect.arrayOf).toBeDefined());', 1, 0);
  await expectAgreement({
    ...table,
    tests: "jest",
    others: { ...table.others, ...snapshot },
    rows: [...rows, version],
    links: { "hw/node_modules": jest30 },
  });
});
