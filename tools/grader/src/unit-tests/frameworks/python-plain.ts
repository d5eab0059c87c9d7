// What the plain commands of pytest, unittest and doctest share.

import { filesOf } from "@goldleaf/base";
import { quote } from "shlex";
import type { ReportedTest } from "#model";
import { anySourceHas } from "./drivers.ts";
import type { PlainResult, ProjectFiles } from "./framework.ts";
import { moduleFolders } from "./python-suite.ts";

/** Lets the tests find the modules that they find in grading, and those of `more` folders. */
export function exportPythonPath(project: ProjectFiles, more: string[] = []): string {
  const folders = [...new Set([...moduleFolders(project), ...more])].filter((dir) => dir !== ".");
  return folders.length > 0 ? `export PYTHONPATH="$PYTHONPATH":${quote(folders.join(":"))}; ` : "";
}

/** Code that uses `random` gets the same seed as in grading, so that both runs behave alike. */
export const runModule = (name: string, { tree }: ProjectFiles): string =>
  anySourceHas(filesOf(tree), /\brandom\b/)
    ? `python3 -c 'import random, runpy; random.seed(0); runpy.run_module("${name}", run_name="__main__")'`
    : `python3 -m ${name}`;

export const adviceOnDecorators = ({ tree }: ProjectFiles): string | undefined =>
  tree.has("gradescope_utils/__init__.py")
    ? "That line needs gradescope-utils. Install it, or put its folder among the provided files."
    : undefined;

/** unittest's log also lists the fixtures that skip or fail, and the files that do not load. */
export const resultsOfUnittest = (reported: ReportedTest[]): PlainResult[] =>
  reported
    .filter(({ name }) => !/^(setUp|tearDown)(Class|Module)$/.test(name))
    .filter((test) => !test.class?.startsWith("unittest.loader."))
    .map((test) => ({ ...test, key: test.class ? `${test.class}.${test.name}` : test.name }));
