// pytest's plain command. pytest finds the tests, and is told only which files are not the group's.

import { posix } from "node:path";
import { join as joinWords } from "shlex";
import { withoutScratchPaths } from "#languages";
import type { UnitTest } from "./events.ts";
import type { PlainCommand, ProjectFiles } from "./framework.ts";
import { optionsOf, settingsOf } from "./pytest-settings.ts";
import { adviceOnDecorators, exportPythonPath, runModule } from "./python-plain.ts";

/** Each option overrides a setting of the instructor's that would lose a test or change its name. */
const undoing: [setting: RegExp, option: string][] = [
  [/addopts/, "--maxfail=0"],
  [/addopts(.|\n[ \t])*?[\s"'=](-n|--numprocesses)/, "-n0"],
  [/--junit-?prefix/, "--junit-prefix="],
];

export function plainPytest(project: ProjectFiles): PlainCommand {
  const settings = settingsOf(project)?.text ?? "";
  const options = [
    ...optionsOf(project),
    ...undoing.filter(([setting]) => setting.test(settings)).map(([, option]) => option),
    ...pathsOfOthers(project).map((path) => `--ignore=${path}`),
  ];
  const ownSettings =
    "A student's own conftest.py would change that line's run, so list it under submission.ignore.";
  return {
    line: `${exportPythonPath(project)}${runModule("pytest", project)} ${joinWords(options)} --junitxml={results}`,
    advice: [ownSettings, adviceOnDecorators(project) ?? []].flat().join("\n"),
    keyOf,
    resultsIn: (reported) =>
      reported
        .filter(({ message }) => !/^collection (failure|skipped)/.test(message ?? ""))
        .map((test) => ({ ...test, key: `${test.class}.${test.name}` })),
  };
}

/** The files outside the group in which pytest could find tests. A whole folder of them is named once. */
function pathsOfOthers({ tree, groupFiles }: ProjectFiles): string[] {
  const outermost = (path: string): string => {
    const folder = posix.dirname(path);
    const isShared = folder === "." || groupFiles.some((file) => file.startsWith(`${folder}/`));
    return isShared ? path : outermost(folder);
  };
  const others = [...tree.keys()].filter(
    (path) => /(?<!conftest)\.(py|txt|rst|md)$/.test(path) && !groupFiles.includes(path),
  );
  return [...new Set(others.map(outermost))];
}

/** In JUnit XML, pytest joins the folders, the module and the classes with dots. */
function keyOf({ id: [file = "", name = ""] }: UnitTest): string {
  const module = file.replace(/\.py$/, "").replaceAll("/", ".");
  const dotted = name.replace(/^[^[]*/, (path) => path.replaceAll("::", "."));
  return withoutScratchPaths(`${module}.${dotted}`);
}
