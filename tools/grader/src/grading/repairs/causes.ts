// Explains faults in a submission's form that can be fixed in more than one way. They are reported, but
// not repaired.

import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { filesOf, type Tree } from "@goldleaf/base";
import { expectedPaths, ownFiles } from "#intake";
import {
  explainByLanguage,
  type FailedSubmission,
  languageOf,
  readAbsentPackages,
  readNotFound,
} from "#languages";
import type { Assignment } from "#model";
import { explainFirstLine } from "./first-line.ts";

/**
 * Gives a sentence for each fault, with how to fix it. `output` is what the build and the failed checks
 * printed.
 */
export function explainFailure(tree: Tree, output: string, assignment: Assignment): string[] {
  const { submission, groups } = assignment;
  const folders = [submission, ...groups.filter(({ hidden }) => !hidden)];
  const provided = new Map(
    folders.flatMap(({ provide }) => [...filesOf(provide?.tree ?? new Map())]),
  );
  const failed = { output, own: ownFiles(tree, assignment), provided };
  return [
    explainEncoding(failed),
    explainLetterCase(failed) ?? explainAbsentPackage(failed, assignment),
    explainFirstLine(failed, tree, submission.program),
    ...explainByLanguage(failed),
  ].filter((text) => text !== undefined);
}

function explainEncoding({ output, own }: FailedSubmission): string | undefined {
  for (const [path, bytes] of own) {
    // Python does not say which file contains NUL bytes, so any file that has them is suspected. UTF-16
    // without a byte order mark is one.
    if (!output.includes(posix.basename(path)) && !bytes.includes(0)) continue;
    if (!languageOf(path)?.encodingError?.test(output)) continue;
    const isText = (line: string) => isUtf8(Buffer.from(line, "latin1")) && !line.includes("\0");
    const line =
      bytes
        .toString("latin1")
        .split("\n")
        .findIndex((text) => !isText(text)) + 1;
    if (line > 0) return `${path} is not UTF-8 text, as line ${line} shows; save it as UTF-8`;
  }
  return undefined;
}

function explainLetterCase({ output, own, provided }: FailedSubmission): string | undefined {
  const paths = [...own.keys(), ...provided.keys()];
  for (const sought of new Set(readNotFound(output))) {
    const name = posix.normalize(sought).replace(/^(\.\.\/)+/, "");
    const alike = paths.filter((path) =>
      `/${path}`.toLowerCase().endsWith(`/${name.toLowerCase()}`),
    );
    if (alike.length === 0 || alike.some((path) => path.endsWith(name))) continue;
    return `${name} was not found; there is a ${alike[0]}, but letter case matters, so spell the two alike`;
  }
  return undefined;
}

/**
 * Explains that a package which the submission imports is not installed. A module that the student had
 * to write does not count as a package.
 */
function explainAbsentPackage({ output, own }: FailedSubmission, assignment: Assignment) {
  const ownNames = [...own.keys(), ...expectedPaths(assignment)].flatMap((path) =>
    path.split(/[/.]/),
  );
  const isImported = (name: string) =>
    [...own].some(([path, bytes]) => languageOf(path) && bytes.includes(name));
  const name = readAbsentPackages(output).find(
    (absent) => !ownNames.includes(absent.split(/[/.]/).at(-1) as string) && isImported(absent),
  );
  return (
    name &&
    `Your code uses ${name}, which is not among your files. The grader installs none of a submission's own dependencies, so use only the standard library and what the course provides`
  );
}
