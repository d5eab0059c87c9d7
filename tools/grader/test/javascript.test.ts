import { expect, test } from "vitest";
import { readTestResults } from "../src/compare/test-results/formats.ts";
import { jest, nodeTest } from "../src/unit-tests/frameworks/javascript.ts";
import { treeOf } from "./stand-in.ts";

const forJest = 'test("a", () => {});';
const forNode = 'require("node:test")("a", () => {});';
const bytesOf = (files) =>
  new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));

test.for([
  [{ "a.test.js": forJest }, true],
  [{ "a.test.js": forNode, "b.js": 'test.each`\n`("b", () => {});' }, true],
  [{ "a.test.js": forNode, "shape.js": "class Shape {\n  describe() {\n  }\n}" }, false],
  [{ "a.test.js": `const { test } = require("./b");\n${forJest}`, "b.js": forNode }, false],
  [{ "a.test.js": forJest, "node_modules/jest/package.json": "{}" }, false],
])("with %j, tests: node needs the system's Jest: %s", ([files, isNeeded]) => {
  const installs = nodeTest.needs(bytesOf(files)).map(({ install }) => install);
  expect(installs).toEqual(isNeeded ? ["npm install --global jest@29"] : []);
});

test.for([
  [{}, true],
  [{ "jest.config.js": "module.exports = { transform: {} };" }, true],
  [{ "jest.config.js": "module.exports = {\n  // preset: undefined,\n};" }, true],
  [{ "jest.config.js": 'module.exports = { preset: "ts-jest" };' }, false],
  [{ "package.json": '{"babel": {}}' }, false],
  [{ ".babelrc": "{}" }, false],
])("with the settings %j, Babel gets our default configuration: %s", ([settings, isAdded]) => {
  const laidOut = jest.layOut(treeOf({ "a.test.js": forJest }), treeOf(settings));
  expect(laidOut.has("babel.config.cjs")).toBe(isAdded);
});

test("the report of jest --json has its tests, and each file that failed by itself", () => {
  const result = (title, status) => ({
    ancestorTitles: ["s", "t"],
    title,
    status,
    failureMessages: ["No\n    at f"],
  });
  const file = (name, message, ...assertionResults) => ({
    name,
    status: "failed",
    message,
    assertionResults,
  });
  const testResults = [
    file("a.js", "", result("p", "passed"), result("f", "failed"), result("k", "pending")),
    file("b.js", "  ● Test suite failed to run\n\n    Cannot find module"),
    file("helper.js", "Your test suite must contain at least one test."),
  ];
  const text = `printed\n${JSON.stringify({ numFailedTestSuites: 3, testResults })}\n`;
  expect(readTestResults([Buffer.from(text)]).tests).toMatchObject([
    { class: "a.js", suite: "s > t", name: "p", outcome: "passed" },
    { name: "f", outcome: "failed", message: "No" },
    { name: "k", outcome: "skipped" },
    { class: "b.js", name: "", outcome: "error", message: "Cannot find module" },
  ]);
  expect(readTestResults([Buffer.from(text.slice(0, 80))]).problem).toMatch(/JSON/);
});
