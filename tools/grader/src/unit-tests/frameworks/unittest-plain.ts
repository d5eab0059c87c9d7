// unittest's plain command. It lets unittest discover the tests of a folder if that would find only the
// group's files. Each other file gets its own run, so that one that fails to load does not stop the rest.

import { posix } from "node:path";
import { groupBy } from "@goldleaf/base";
import { join as joinWords, quote } from "shlex";
import type { PlainCommand, ProjectFiles } from "./framework.ts";
import {
  adviceOnDecorators,
  exportPythonPath,
  resultsOfUnittest,
  runModule,
} from "./python-plain.ts";

export function plainUnittest(project: ProjectFiles): PlainCommand {
  const runs = runsOf(project);
  const lines = runs.map(({ folder, words }) => {
    // A file of the same name in another folder must not be found first.
    const isOwnPath = folder !== "." && !isPackage(folder, project);
    const path = isOwnPath ? `PYTHONPATH=${quote(folder)}:"$PYTHONPATH" ` : "";
    return `${path}${runModule("unittest", project)} ${joinWords(words)} 2>> {results}`;
  });
  return {
    line: exportPythonPath(project, project.testFiles.map(posix.dirname)) + lines.join("; "),
    advice: adviceOnDecorators(project),
    keyOf: ({ id, file, reportedAs }) =>
      reportedAs ?? [moduleOf(file, project), ...id.slice(1)].join("."),
    resultsIn: resultsOfUnittest,
  };
}

function runsOf(project: ProjectFiles): { folder: string; words: string[] }[] {
  const { tree, groupFiles, testFiles } = project;
  const discoverable = groupFiles.filter(isDiscoverable);
  const ofAnyone = [...tree.keys()].filter(isDiscoverable);
  const countIn = (folder: string) =>
    ofAnyone.filter((path) => folder === "." || path.startsWith(`${folder}/`)).length;
  const folders = [...groupBy(discoverable, (file) => startOf(file, project))]
    .filter(([folder, files]) => countIn(folder) === files.length)
    .map(([folder]) => folder);
  const isDiscovered = (file: string) =>
    (isDiscoverable(file) || file.endsWith("/__init__.py")) &&
    folders.includes(startOf(file, project));
  const named = [...new Set([...testFiles, ...discoverable])].filter((file) => !isDiscovered(file));
  return [
    ...folders.map((folder) => {
      const top = isPackage(folder, project) ? ["-t", "."] : [];
      return { folder, words: ["discover", "-b", "-v", "-s", folder, ...top] };
    }),
    ...named.map((file) => ({
      folder: posix.dirname(file),
      words: ["-b", "-v", moduleOf(file, project)],
    })),
  ];
}

/** The name by which a test file is imported. */
export function moduleOf(file: string, project: ProjectFiles): string {
  const path = isPackage(posix.dirname(file), project) ? file : posix.basename(file);
  return path.replace(/(\/__init__)?\.py$/, "").replaceAll("/", ".");
}

const isDiscoverable = (path: string) => /^test\w*\.py$/.test(posix.basename(path));

const isPackage = (folder: string, { tree }: ProjectFiles) =>
  folder !== "." && tree.has(`${folder}/__init__.py`);

/** Discovery goes down into packages, so it starts from the outermost one around a file. */
function startOf(path: string, project: ProjectFiles): string {
  const folder = posix.dirname(path);
  const isNested = isPackage(folder, project) && isPackage(posix.dirname(folder), project);
  return isNested ? startOf(folder, project) : folder;
}
