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
  mayHoldTests: (path, code) =>
    path.endsWith(".py") && /^\s+(async )?def test|^class \w+\(.*Test/m.test(code),
  looksLikeTests: (path, code) =>
    path.endsWith(".py") && /^\s+(async )?def test|^class \w+\(.*Test/m.test(code),
  needs: () => [python3],
  layOut: withGradescopeUtils,
  build: async (project) => pythonSuite(project, "unittest"),
  tryIt(test, project) {
    const [file = "", ...rest] = test.id;
    const isInPackage =
      file.includes("/") && project.tree.has(`${posix.dirname(file)}/__init__.py`);
    const module = (isInPackage ? file.replaceAll("/", ".") : posix.basename(file)).replace(
      /\.py$/,
      "",
    );
    return `${pythonPath(project, test)}python3 -m unittest ${quote([module, ...rest].join("."))}`;
  },
};
