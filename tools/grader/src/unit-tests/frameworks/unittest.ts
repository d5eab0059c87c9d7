import { posix } from "node:path";
import { quote } from "shlex";
import type { Framework } from "./framework.ts";
import { pythonCalls } from "./python-calls.ts";
import { python3, pythonPath, pythonSuite, withGradescopeUtils } from "./python-suite.ts";

export const unittest: Framework = {
  name: "unittest",
  title: "unittest",
  language: "python",
  calls: pythonCalls,
  isTestFile: (path, code) =>
    path.endsWith(".py") && /^\s+(async )?def test|^class \w+\(.*Test/m.test(code),
  needs: () => [python3],
  layOut: withGradescopeUtils,
  build: async (lab) => pythonSuite(lab, "unittest"),
  tryIt(test, lab) {
    const [file = "", ...rest] = test.id;
    const isInPackage = file.includes("/") && lab.tree.has(`${posix.dirname(file)}/__init__.py`);
    const module = (isInPackage ? file.replaceAll("/", ".") : posix.basename(file)).replace(
      /\.py$/,
      "",
    );
    return `${pythonPath(lab, test)}python3 -m unittest ${quote([module, ...rest].join("."))}`;
  },
};
