import { filesOf } from "@goldleaf/base";
import { quote } from "shlex";
import { anySourceHas } from "./drivers.ts";
import type { Framework } from "./framework.ts";
import { pythonCalls } from "./python-calls.ts";
import { python3, pythonPath, pythonSuite, withGradescopeUtils } from "./python-suite.ts";

const configs = ["pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"];

/** Tests that use one of these need pytest to look for its plugins, which takes a while. */
const usesPlugin =
  /mark\.(?!parametrize|skip|xfail|usefixtures|filterwarnings)|\b(mocker|benchmark|subtests|pytest_\w+|hypothesis)\b/;

export const pytest: Framework = {
  name: "pytest",
  title: "pytest",
  language: "python",
  calls: pythonCalls,
  settings: /(^|\/)(conftest\.py|\.?pytest\.ini|pyproject\.toml|tox\.ini|setup\.cfg)$/,
  mayHoldTests: (path, code) =>
    /(?<!conftest)\.py$/.test(path) &&
    (/(^|\/)test_[^/]*$|_test\.py$/.test(path) || /^\s*(async )?def test/m.test(code)),
  looksLikeTests: (path, code) =>
    /(?<!conftest)\.py$/.test(path) &&
    (/(^|\/)test_[^/]*$|_test\.py$/.test(path) || /^\s*(async )?def test/m.test(code)),
  needs: () => [
    python3,
    { name: "pytest", probe: "python3 -I -c 'import pytest'", package: "python3-pytest" },
  ],
  layOut: withGradescopeUtils,
  async build(project) {
    const given = new Map([...filesOf(project.tree)].filter(([path]) => !project.own.has(path)));
    const config = configs.find(
      (name) => given.get(name)?.includes("pytest") || (name.includes("pytest") && given.has(name)),
    );
    const needsPlugins = config !== undefined || anySourceHas(given, usesPlugin);
    return pythonSuite(
      project,
      "pytest",
      { config },
      needsPlugins ? {} : { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" },
    );
  },
  tryIt: (test, project) =>
    `${pythonPath(project, test)}python3 -m pytest ${quote(test.id.join("::"))}`,
};
