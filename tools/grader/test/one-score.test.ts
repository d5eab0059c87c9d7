// `audit`, `check` and `class` take one path to a score, and feedback has no say in it.
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { under, write } from "./helpers.ts";
import { gradeInProcess } from "./in-process.ts";
import { assignmentIn, upper } from "./stand-in.ts";

// This program exits with 0 though its helper is missing, so only its stderr shows what is wrong.
const main = `return files["util.js"] ? new Function("stdin", files["util.js"])(stdin) : { stderr: "cat: util.js: No such file or directory" }`;
const examples = {
  correct: { "main.js": main, "util.js": upper },
  misnamed: { "main.js": main, "Util.js": upper },
  half: { "main.js": main, "util.js": 'return "ONE\\n"' },
  scratch: {
    "main.js": `if (files["old" + ".js"]) return { exitCode: 1 }; ${upper}`.replace(
      "old",
      'o" + "ld',
    ),
    "util.js": "",
    "old.js": "",
  },
};

test("audit, check and class give each submission the same score", async () => {
  const hw = assignmentIn({ submission: { files: ["main.js", "util.js"], run: "js main.js" } });
  for (const [name, files] of Object.entries(examples)) write(hw, under(`examples/${name}`, files));
  async function scores(...args) {
    const { stdout } = await gradeInProcess(dirname(hw), [...args, "--json", "--seed", "1"]);
    return JSON.parse(stdout).results.map(({ submission, score }) => [submission, score]);
  }
  const expected = { correct: 10, misnamed: 10, half: 5, scratch: 10 };

  expect(Object.fromEntries(await scores("audit", "hw"))).toEqual(expected);
  for (const [name, files] of Object.entries(examples)) {
    write(dirname(hw), under(`class/${name}`, files));
    expect(await scores("check", "hw", `class/${name}`)).toEqual([[name, expected[name]]]);
  }
  expect(Object.fromEntries(await scores("class", "hw", "class", "--out", "out"))).toEqual(
    expected,
  );
});
