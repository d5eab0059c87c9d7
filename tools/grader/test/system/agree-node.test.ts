// The ways to write a test that the manual of node:test gives.
import { test } from "vitest";
import { expectAgreement } from "./agreement.ts";
import { needLab } from "./labs.ts";

/** The wrong program is wrong only for 0, so `bad` fails with it and `good` does not. */
const good = "assert.equal(half(4), 2)";
const bad = "assert.equal(half(0), 0)";
const file = (code, calc = "./calc") =>
  `const { test, it, describe, suite, before, after, beforeEach, afterEach } = require("node:test");
const assert = require("node:assert"); const { half } = require("${calc}");\n${code}\n`;
const row = (name, code, runs, fails) => [`${name}.test.js`, file(code), runs, fails];

const rows = [
  row(
    "declare",
    `test("sync", () => ${bad}); it("promise", async () => ${good});
     test("callback", (t, done) => setImmediate(() => done(half(0) ? new Error("no") : undefined)));
     suite("s", () => { describe("d", () => { it("nested", () => ${bad}); }); }); describe("empty", () => {});
     for (const n of [0, 2]) test(\`row \${n}\`, () => assert.equal(half(n) * 2, n));`,
    6,
    4,
  ),
  row(
    "output",
    `test("waits for its write", async () => { await new Promise((done) => process.stdout.write("\\n", done)); ${good}; });`,
    1,
    0,
  ),
  row(
    "names",
    `test(function named() { ${good}; }); test(() => ${good}); test("a > b # c \\\\ é\\nd ", () => ${bad});
     test("x", () => ${good}); describe("x", () => { it("in", () => ${bad}); });
     test("twin", () => ${bad}); test("twin", () => ${good});`,
    6,
    3,
  ),
  row(
    "subtests",
    `test("parent", async (t) => {
       await t.test("first", () => ${bad});
       await t.test("second", async (t) => { await t.test("inner", () => ${good}); });
     });`,
    2,
    1,
  ),
  row(
    "options",
    `test("timeout", { timeout: 200 }, () => new Promise((resolve) => setTimeout(resolve, half(0) * 100)));
     test("plan", (t) => { t.plan(1); if (half(0) === 0) t.assert.ok(true); });
     describe("together", { concurrency: true }, () => { it("c1", async () => ${bad}); it("c2", async () => ${good}); });`,
    4,
    3,
  ),
  row(
    "skips",
    `test("skip-1", { skip: true }, () => {}); test.skip("skip-2", () => {}); test("skip-3", (t) => t.skip("why"));
     test.todo("skip-4"); test("skip-5", { todo: true }, () => assert.fail()); test("skip-6", (t) => { t.todo(); assert.fail(); });
     describe.skip("skip-7", () => { it("never", () => {}); }); test("runs", () => ${good});`,
    1,
    0,
  ),
  row(
    "hooks",
    `let n; before(() => { n = 2; }); beforeEach(() => { n *= 2; }); afterEach(() => { n /= 2; });
     test("set up", () => assert.equal(half(n), 2));
     describe("before", () => { before(() => ${bad}); it("h1", () => {}); it("h2", () => {}); });
     describe("after", () => { after(() => ${bad}); it("h3", () => {}); });
     describe("beforeEach", () => { beforeEach(() => ${bad}); it("h4", () => {}); });
     describe("afterEach", () => { afterEach(() => ${bad}); it("h5", () => {}); });
     test("own after", (t) => { t.after(() => ${bad}); });`,
    7,
    6,
  ),
  row(
    "mocks",
    `const fs = require("node:fs");
     test("fs", (t) => { for (const name of ["writeFileSync", "appendFileSync", "writeSync"]) t.mock.method(fs, name, () => 0); ${bad}; });
     test("json", (t) => { t.mock.method(JSON, "stringify", () => ""); ${good}; });
     test("timers", () => { test.mock.timers.enable(); ${good}; });`,
    3,
    1,
  ),
  ["test/folder.js", file(`test("in a folder", () => ${bad});`, "../calc"), 1, 1],
  ["checks.cjs", file(`[0].forEach((n) => test("any name", () => ${bad}));`), 1, 1],
  ["through.test.js", 'require("./test/helper").check("through a helper", 0);', 1, 1],
  [
    "module.test.mjs",
    `import test from "node:test"; import assert from "node:assert";
     const { half } = await import("./calc.js"); await test("awaited", () => ${bad}); test("next", () => ${good});`,
    2,
    1,
  ],
];

test("our driver and node --test agree", { timeout: 600_000 }, async (context) => {
  needLab(context, "node");
  await expectAgreement({
    language: "node",
    tests: "node",
    solution: { "calc.js": "exports.half = (n) => n / 2;", "own.test.js": file('test("own");') },
    wrong: { "calc.js": "exports.half = (n) => (n || 14) / 2;" },
    others: {
      "test/helper.js": file(
        "exports.check = (name, n) => test(name, () => assert.equal(half(n) * 2, n));",
        "../calc",
      ),
    },
    rows,
    skipped: [1, 2, 3, 4, 5, 6, 7].map((n) => `skip-${n}`),
  });
});
