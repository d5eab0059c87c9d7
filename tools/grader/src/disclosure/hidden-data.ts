// A course may hide test data just as it hides tests: by leaving it out of the starter.

import { filesOf, squeezedText, type Tree, textOf } from "@goldleaf/base";
import { languageOf } from "#languages";
import type { TestFiles } from "./course-tests.ts";
import { withUsedFiles } from "./used-files.ts";

const listsFolder =
  /glob|listdir|iterdir|scandir|readdir|\bwalk\b|listFiles|directory_iterator|read_dir/i;

/**
 * Finds those `helpers` of the tests that the starter lacks, or has in another version, and the test files
 * that may read them.
 */
export function dataNotInStarter({ tree, testFiles }: TestFiles, helpers: string[], starter: Tree) {
  const given = new Set(["", ...[...filesOf(starter).values()].map(squeezedText)]);
  const files = filesOf(tree);
  const data = helpers.filter(
    (path) => !given.has(squeezedText(files.get(path) ?? Buffer.alloc(0))),
  );
  const mayBeListed = data.some((path) => !languageOf(path));
  const readers = testFiles.filter((test) =>
    [...withUsedFiles([test], helpers, files)].some(
      (path) =>
        data.includes(path) ||
        (mayBeListed && languageOf(path) && listsFolder.test(textOf(tree, path))),
    ),
  );
  return { data, readers };
}
