import { filesOf } from "@goldleaf/base";
import { quote } from "shlex";
import { anySourceHas } from "./drivers.ts";
import type { Framework, Need } from "./framework.ts";
import { plainPytest } from "./pytest-plain.ts";
import {
  likelyFiles,
  looksLikeTests,
  needsPytest9,
  optionsOf,
  settingsOf,
} from "./pytest-settings.ts";
import { pythonCalls } from "./python-calls.ts";
import { pythonImpostors } from "./python-libraries.ts";
import { python3, pythonPath, pythonSuite, withGradescopeUtils } from "./python-suite.ts";

/** Tests that use one of these need pytest to look for its plugins, which takes a while. */
const usesPlugin =
  /mark\.(?!parametrize|skip|xfail|usefixtures|filterwarnings)|\b(mocker|benchmark|subtests|subTest|pytest_\w+|hypothesis)\b/;

const anyPytest: Need = {
  name: "pytest",
  probe: "python3 -I -c 'import pytest'",
  package: "python3-pytest",
  pip: "pytest",
};

const pytest9: Need = {
  name: "pytest 9",
  probe: "python3 -I -c 'import pytest; exit(pytest.version_tuple < (9,))'",
  pip: "pytest>=9",
  install: "python3 -m pip install 'pytest>=9'",
  advice: "Or move the settings to pytest.ini, which every version of pytest reads.",
};

export const pytest: Framework = {
  name: "pytest",
  title: "pytest",
  language: "python",
  calls: pythonCalls,
  impostors: pythonImpostors("pytest", "pdb"),
  settings: /(^|\/)(conftest\.py|\.?pytest\.(ini|toml)|pyproject\.toml|tox\.ini|setup\.cfg)$/,
  mayHoldTests: (path, code) => path.endsWith(".py") || code.includes(">>>"),
  looksLikeTests,
  needs: (provided) => [
    python3,
    [...provided].some(([path, bytes]) => needsPytest9({ path, text: `${bytes}` }))
      ? pytest9
      : anyPytest,
  ],
  layOut: withGradescopeUtils,
  async build(project) {
    const given = new Map([...filesOf(project.tree)].filter(([path]) => !project.own.has(path)));
    const settings = settingsOf(project);
    const request = {
      options: optionsOf(project),
      needsPytest9: settings !== undefined && needsPytest9(settings),
      likelyFiles: likelyFiles(project),
      // pytest would read test1.txt as doctests, and fail if that file of data is not text.
      groupFiles: project.groupFiles.filter(
        (path) => !path.endsWith(".txt") || project.testFiles.includes(path),
      ),
    };
    const needsPlugins = settings !== undefined || anySourceHas(given, usesPlugin);
    return pythonSuite(
      project,
      "pytest",
      request,
      needsPlugins ? {} : { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" },
    );
  },
  plain: plainPytest,
  tryIt(test, project) {
    return `${pythonPath(project, test)}python3 -m pytest ${quote(test.id.join("::"))}`;
  },
};
