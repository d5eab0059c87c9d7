// What pytest, unittest and doctest share.

import { posix } from "node:path";
import { filesOf, type Tree } from "@goldleaf/base";
import { resultsPath } from "@goldleaf/sandbox";
import { quote } from "shlex";
import { anySourceHas, driversOf, needsProgram, requestFile } from "./drivers.ts";
import { readEvents, type UnitTest } from "./events.ts";
import type { Project, ProjectFiles, Suite } from "./framework.ts";

/** `driver` names a file of drivers/python. `more` adds to its request. */
export function pythonSuite(
  project: Project,
  driver: string,
  more: object = {},
  env: Record<string, string> = {},
): Suite {
  const folders = moduleFolders(project);
  const provided = [...project.tree.keys()].filter(
    (path) => path.endsWith(".py") && !project.own.has(path),
  );
  const drivers = [...driversOf("python")].filter(([path]) => !path.includes("gradescope_utils"));
  return {
    program: project.programWith(new Map(drivers)),
    unbuilt: new Map(),
    batches: (tests) => [tests],
    command: ({ files, wanted }) => ({
      argv: ["python3", "-B", `.goldleaf/goldleaf_${driver}.py`, resultsPath],
      files: requestFile({
        files,
        wanted: wanted?.map(({ id, place }) => ({ id, place })),
        folders,
        provided,
        ...more,
      }),
      env,
      forks: driver === "pytest",
      stopSignal: "SIGTERM",
      reportsLive: true,
    }),
    replay: (scripts) => ({
      argv: ["python3", "-B", ".goldleaf/goldleaf_calls.py", resultsPath],
      files: requestFile({ scripts, folders }),
      reportsLive: true,
    }),
    read: async (outcome) => readEvents(outcome),
  };
}

/** Tests often import a module of src/ by its bare name. */
export const moduleFolders = ({ expected }: ProjectFiles): string[] => [
  ...new Set(
    expected.filter((path) => /\/.*\.(py|ipynb)$/.test(path)).map((path) => posix.dirname(path)),
  ),
];

/** Adds Goldleaf's own gradescope_utils to tests that use it, in place of any other. */
export function withGradescopeUtils(provided: Tree): Tree {
  if (!anySourceHas(filesOf(provided), /\bgradescope_utils\b/)) return provided;
  const ours = [...driversOf("python")].filter(([path]) => path.includes("gradescope_utils"));
  return new Map([
    ...[...provided].filter(([path]) => !path.includes("gradescope_utils/")),
    ...ours.map(([path, entry]) => [posix.relative(".goldleaf", path), entry] as const),
  ]);
}

/** The words before a `Try it` command that let the tests find the modules, as they do in grading. */
export function pythonPath(project: ProjectFiles, test: UnitTest): string {
  const folders = moduleFolders({ ...project, expected: [test.file, ...project.expected] });
  return folders.length > 0 ? `PYTHONPATH=${quote([".", ...folders].join(":"))} ` : "";
}

export const python3 = needsProgram("python3", "python3");
