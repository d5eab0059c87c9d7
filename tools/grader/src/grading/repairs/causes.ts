// Faults in the form of a hand-in that have more than one cure, and so are named but not repaired.

import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { filesOf, type Tree } from "@goldleaf/base";
import { ownFiles } from "#intake";
import { explainByLanguage, type FailedHandIn, languageOf, readNotFound } from "#languages";
import type { Assignment } from "#model";
import { explainFirstLine } from "./first-line.ts";

/** A sentence for each, with its cure. `output` is what the build and the failed checks printed. */
export function explainFailure(tree: Tree, output: string, assignment: Assignment): string[] {
  const { submission, groups } = assignment;
  const folders = [submission, ...groups.filter(({ hidden }) => !hidden)];
  const provided = new Map(
    folders.flatMap(({ provide }) => [...filesOf(provide?.tree ?? new Map())]),
  );
  const failed = { output, own: ownFiles(tree, assignment), provided };
  return [
    explainEncoding(failed),
    explainLetterCase(failed),
    explainFirstLine(failed, tree, submission.program),
    ...explainByLanguage(failed),
  ].filter((text) => text !== undefined);
}

function explainEncoding({ output, own }: FailedHandIn): string | undefined {
  for (const [path, bytes] of own) {
    // Python does not say which file holds the NULs, as UTF-16 without a mark does.
    if (!output.includes(posix.basename(path)) && !bytes.includes(0)) continue;
    if (!languageOf(path)?.encodingError?.test(output)) continue;
    const isText = (line: string) => isUtf8(Buffer.from(line, "latin1")) && !line.includes("\0");
    const line =
      bytes
        .toString("latin1")
        .split("\n")
        .findIndex((one) => !isText(one)) + 1;
    if (line > 0) return `${path} is not UTF-8 text, as line ${line} shows; save it as UTF-8`;
  }
  return undefined;
}

function explainLetterCase({ output, own, provided }: FailedHandIn): string | undefined {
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
