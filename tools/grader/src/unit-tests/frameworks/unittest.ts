import { quote } from "shlex";
import type { Framework } from "./framework.ts";
import { pythonCalls } from "./python-calls.ts";
import { pythonImpostors } from "./python-libraries.ts";
import { python3, pythonPath, pythonSuite, withGradescopeUtils } from "./python-suite.ts";
import { moduleOf, plainUnittest } from "./unittest-plain.ts";

const looksLikeTests = (path: string, code: string) =>
  path.endsWith(".py") && /^\s+(async )?def test|^class \w+\(.*Test/m.test(code);

export const unittest: Framework = {
  name: "unittest",
  title: "unittest",
  language: "python",
  calls: pythonCalls,
  impostors: pythonImpostors("unittest"),
  // unittest imports a file in order to look into it, which would run any script among the provided files.
  mayHoldTests: (path, code) =>
    /(^|\/)test[^/]*\.py$|_test\.py$/.test(path) ||
    (path.endsWith(".py") && /^def load_tests\b|^\s*class .*\bTestCase\b/m.test(code)) ||
    looksLikeTests(path, code),
  looksLikeTests,
  needs: () => [python3],
  layOut: withGradescopeUtils,
  build: async (project) => pythonSuite(project, "unittest"),
  plain: plainUnittest,
  tryIt(test, project) {
    const module = moduleOf(test.file, project);
    // A test that `load_tests` makes out of a function or a docstring has no name to run it by.
    const isMade = /^(DocTest|DocFile|FunctionTest)Case$/.test(test.class ?? "");
    const name = isMade ? module : [module, ...test.id.slice(1)].join(".");
    return `${pythonPath(project, test)}python3 -m unittest -b ${quote(name)}`;
  },
};
