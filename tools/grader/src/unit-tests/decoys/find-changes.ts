// Gathers the changes that could make decoys of a group's tests.

import { posix } from "node:path";
import type { Files } from "@goldleaf/base";
import { languageOf } from "#languages";
import { readCode } from "#syntax";
import { type Change, editableText } from "./decoy.ts";
import { changesInExamples } from "./examples.ts";
import { changesIn } from "./expected-values.ts";

/**
 * Only files named like tests may be changed. A student's code may import any other provided file, and
 * would then see the changed value too.
 */
const holdsTables = (path: string) =>
  /(^|[_.-])(tests?|cases)[_.-]|[a-z](Tests?|Cases)\.\w+$/.test(posix.basename(path));

/** Lists the possible changes for each test, the best first. */
export async function findChanges(
  given: Files,
  testFiles: string[],
  solution: Files,
): Promise<Change[][]> {
  const texts = [...given]
    .filter(([path, bytes]) => bytes.length <= maxBytes && !path.includes("node_modules/"))
    .map(([path, bytes]) => [path, editableText(bytes)] as const)
    .filter(([path]) => testFiles.includes(path) || holdsTables(path));
  const files = await Promise.all(texts.map(([path, text]) => readCode(path, text)));
  const sources = [...solution].filter(([path]) => languageOf(path) && !given.has(path));
  const ofCode = changesIn(
    files.filter((file) => file !== undefined),
    sources.map(([, bytes]) => bytes).join("\n"),
  );
  const ofExamples = texts.flatMap(([path, text], at) =>
    !files[at] && testFiles.includes(path) ? [changesInExamples(path, text)] : [],
  );
  return [...ofCode, ...ofExamples].filter((changes) => changes.length > 0);
}

/** The tests of a larger file get no decoys. */
const maxBytes = 1_000_000;
