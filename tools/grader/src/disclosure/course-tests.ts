// Which of a course's tests, and of the files beside them, its students do not have.

import { posix } from "node:path";
import { filesOf, partOf, type Tree, textOf } from "@goldleaf/base";
import { languageOf } from "#languages";
import { isHiddenPath } from "./hidden-paths.ts";
import { withUsedFiles } from "./used-files.ts";

export interface TestFiles {
  testFiles: string[];
  /** The tests, and all else that belongs to them. */
  tree: Tree;
}

/**
 * Merges the tests that students have with the solution's tests. `leading` says whose copy of a shared
 * file is used.
 */
export function joinTests(open: TestFiles, solution: TestFiles, leading: "open" | "solution") {
  const twins = solution.testFiles.map((path) => ({
    path,
    twin: twinAmong(open.testFiles, path, solution.testFiles),
  }));
  const extra = twins.filter(({ twin }) => twin === undefined).map(({ path }) => path);
  const differing = twins
    .filter(({ path, twin }) => twin && textOf(open.tree, twin) !== textOf(solution.tree, path))
    .map(({ path }) => path);
  if (leading === "open")
    return { ...withTestsOf(solution, extra, open), hidden: extra, passedOver: differing };
  const onlyOpen = open.testFiles.filter((path) => !twins.some(({ twin }) => twin === path));
  return { ...withTestsOf(open, onlyOpen, solution), hidden: [...extra, ...differing] };
}

/** `base`, with the `added` tests of `other` and the files that lie beside those. */
function withTestsOf(other: TestFiles, added: string[], base: TestFiles): TestFiles {
  if (added.length === 0) return base;
  const isAdded = (path: string) => added.includes(path) || !other.testFiles.includes(path);
  return {
    testFiles: [...base.testFiles, ...added],
    tree: new Map([...partOf(other.tree, isAdded), ...base.tree]),
  };
}

/**
 * Finds the same test file in another version. It may be in another folder there, if its name is
 * unambiguous.
 */
function twinAmong(others: string[], path: string, siblings: string[]): string | undefined {
  if (others.includes(path)) return path;
  const isNamesake = (other: string) => posix.basename(other) === posix.basename(path);
  if (isHiddenPath(path) || siblings.filter(isNamesake).length > 1) return undefined;
  return others.find(isNamesake);
}

/**
 * The files that the visible tests get. The `hidden` files are left out, with any data or module that
 * only they use. `cut` has the hidden files that the visible tests need a part of, with only that part
 * left.
 */
export function openPart(
  { tree, testFiles }: TestFiles,
  hidden: string[],
  cut: Tree = new Map(),
): Tree {
  const helpers = [...tree.keys()].filter((path) => !testFiles.includes(path));
  const theirs = withUsedFiles(hidden, helpers, filesOf(tree));
  const left = new Map([...tree, ...cut]);
  // A file such as __init__.py makes its folder a package, for the visible tests too.
  const isPackage = (path: string) => languageOf(path)?.folderModule === posix.parse(path).name;
  const isOpen = (path: string) => !isHiddenPath(path) && (!theirs.has(path) || isPackage(path));
  const visible = testFiles.filter((path) => !hidden.includes(path) || cut.has(path));
  const open = withUsedFiles([...visible, ...helpers.filter(isOpen)], helpers, filesOf(left));
  return partOf(left, (path) => open.has(path));
}
