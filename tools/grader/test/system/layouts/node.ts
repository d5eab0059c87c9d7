// One assignment in JavaScript, with right and wrong submissions.
import { under } from "../../helpers.ts";

const manifest = (fields) =>
  `${JSON.stringify({ name: "hw1", version: "1.0.0", ...fields }, null, 2)}\n`;

const calcWith = (product, top = "") =>
  `${top}const add = (a, b) => a + b;\nconst mul = (a, b) => ${product};\nmodule.exports = { add, mul };\n`;
const calc = calcWith("a * b");
const stale = calcWith("a + b");
const read = 'const [a, b] = fs.readFileSync(0, "utf8").trim().split(/\\s+/).map(Number);\n';
const print = "console.log(add(a, b));\nconsole.log(mul(a, b));\n";
const mainFor = (path, end = print) =>
  `const fs = require("fs");\nconst { add, mul } = require("${path}");\n${read}${end}`;
const main = mainFor("./calc");
const flat = { "calc.js": calc, "main.js": main };
const productWith = (sign) => `module.exports = (a, b) => a ${sign} b;\n`;

export default {
  language: "node",
  tests: "node",
  solution: flat,
  provide: {
    "calc.test.js": `const assert = require("node:assert");
const { test } = require("node:test");
const { add, mul } = require("./calc.js");
test("adds", () => assert.strictEqual(add(3, 4), 7));
test("multiplies", () => assert.strictEqual(mul(3, 4), 12));
test("multiplies by zero", () => assert.strictEqual(mul(0, 5), 0));
`,
  },
  right: {
    "vscode-history": {
      plain: "node main.js",
      files: {
        ...flat,
        ".vscode/launch.json":
          '{ "configurations": [{ "type": "node", "request": "launch", "program": "main.js" }] }\n',
        ".history/calc_20261002141000.js": stale,
        "tempCodeRunnerFile.js": "mul(a, b));",
        "calc copy.js": stale,
        "test.js": 'console.log(require("./calc").sub(2, 1));\n',
      },
    },
    "npm-init-index": {
      plain: "node .",
      files: {
        "package.json": manifest({
          main: "index.js",
          scripts: { test: 'echo "Error: no test specified" && exit 1' },
          license: "ISC",
        }),
        "index.js": main,
        "calc.js": calc,
      },
    },
    "src-with-jest": {
      plain: "cd hw1 && npm start --silent",
      files: under("hw1", {
        "package.json": manifest({
          scripts: { start: "node src/main.js", test: "jest" },
          devDependencies: { jest: "^29.7.0" },
        }),
        "jest.config.js": "module.exports = { collectCoverage: true };\n",
        ...under("src", flat),
        "__tests__/calc.test.js":
          'const { add } = require("../src/calc");\ntest("adds", () => expect(add(1, 1)).toBe(2));\n',
        "coverage/lcov-report/sorter.js": 'window.addEventListener("load", () => {});\n',
      }),
    },
    "helper-folder-and-old": {
      plain: "node main.js",
      files: {
        "main.js": main,
        "calc.js": calcWith("product(a, b)", 'const { product } = require("./lib");\n'),
        "lib/index.js": 'exports.product = require("./product");\n',
        "lib/product.js": productWith("*"),
        ...under("old", { ...flat, "calc.js": stale }),
      },
    },
    // The task does not say which kind of module to write.
    "es-modules": {
      plain: "node main.js",
      files: {
        "package.json": manifest({ type: "module", main: "main.js" }),
        "calc.js": "export const add = (a, b) => a + b;\nexport const mul = (a, b) => a * b;\n",
        "main.js": `import fs from "node:fs";\nimport { add, mul } from "./calc.js";\n${read}${print}`,
      },
    },
    "src-beside-data": {
      plain: "node src/app.js",
      files: {
        "src/calc.js": calc,
        "src/app.js": mainFor(
          "./calc",
          'const { separator } = require("../data/settings.json");\nconsole.log([add(a, b), mul(a, b)].join(separator));\n',
        ),
        "data/settings.json": '{ "separator": "\\n" }\n',
        "README.md": "Run node src/app.js.\n",
      },
    },
    "replit-module-in-folder": {
      plain: "node index.js",
      files: {
        ".replit": 'entrypoint = "index.js"\nmodules = ["nodejs-20"]\n',
        "package.json": manifest({
          name: "nodejs",
          main: "index.js",
          dependencies: { "@types/node": "^18.0.6" },
        }),
        "node_modules/@types/node/package.json": manifest({ name: "@types/node", main: "" }),
        "index.js": mainFor("./modules/calc.js"),
        "modules/calc.js": calc,
      },
    },
    "webstorm-nested-from-mac": {
      plain: 'cd "WebstormProjects/Lab 1" && node main.js',
      files: {
        ...under("WebstormProjects/Lab 1", {
          ".idea/modules.xml": '<project version="4" />\n',
          "calc.js": calc,
          "calc.old.js": stale,
          "input.js": `const fs = require("fs");\n${read}module.exports = { a, b };\n`,
          "main.js": `const { a, b } = require("./input");\nconst { add, mul } = require("./calc");\n${print}`,
        }),
        "__MACOSX/WebstormProjects/Lab 1/._calc.js": "\0\u0005\u0016\u0007Mac OS X",
      },
    },
    "bin-lib-test": {
      plain: "node bin/cli.js",
      files: {
        "package.json": manifest({
          main: "lib/calc.js",
          bin: { calc: "bin/cli.js" },
          scripts: { test: "node --test" },
        }),
        "bin/cli.js": `#!/usr/bin/env node\n${mainFor("../lib/calc")}`,
        "lib/calc.js": calcWith("product(a, b)", 'const product = require("./product");\n'),
        "lib/product.js": productWith("*"),
        "test/calc.js":
          'const { add } = require("../lib/calc");\nrequire("node:test")("adds", () => require("assert").equal(add(1, 1), 2));\n',
      },
    },
  },
  wrong: {
    "wrong-module": { ...flat, "calc.js": stale, ...under("backup", flat) },
    "wrong-helper": {
      "main.js": main,
      "calc.js": calcWith("product(a, b)", 'const product = require("./lib/product");\n'),
      "lib/product.js": productWith("+"),
      "lib/product copy.js": productWith("*"),
      "old/product.js": productWith("*"),
    },
  },
};
