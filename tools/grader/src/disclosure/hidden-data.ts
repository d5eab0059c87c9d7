// A course may hide test data just as it hides tests: by leaving it out of the starter.

import { posix } from "node:path";
import { escapeRegExp, filesOf, squeezedText, type Tree, textOf } from "@goldleaf/base";
import { languageOf } from "#languages";
import type { TestFiles } from "./course-tests.ts";
import { namesFolder, withUsedFiles } from "./used-files.ts";

const listsFolder =
  /\b(r?glob|listdir|iterdir|scandir|readdir\w*|walk|listFiles|Files\.list|directory_iterator|read_dir)\b/i;

/** Whether code may open a file without naming it: by its folder, by a computed name, or from a listing. */
function mayFind(code: string, user: string, path: string): boolean {
  const { dir, ext } = posix.parse(path);
  const computed = new RegExp(`([}"']|%[sd])${escapeRegExp(ext)}["'\`]`);
  return (
    listsFolder.test(code) ||
    (ext !== "" && computed.test(code)) ||
    (!user.startsWith(`${dir}/`) && namesFolder(code, posix.basename(dir)))
  );
}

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
  const unnamed = data.filter((path) => !languageOf(path));
  function isReading(user: string): boolean {
    if (data.includes(user)) return true;
    if (!languageOf(user)) return false;
    const code = textOf(tree, user);
    return unnamed.some((path) => mayFind(code, user, path));
  }
  const readers = testFiles.filter((test) =>
    [...withUsedFiles([test], helpers, files)].some(isReading),
  );
  return { data, readers };
}
