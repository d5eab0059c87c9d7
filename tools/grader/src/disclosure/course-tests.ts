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

/** Joins the tests that students have with the solution's. `leading` says whose copy of a shared file counts. */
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

/** The same test file in another version. It may lie in another folder there, if its name leaves no doubt. */
function twinAmong(others: string[], path: string, siblings: string[]): string | undefined {
  if (others.includes(path)) return path;
  const isNamesake = (one: string) => posix.basename(one) === posix.basename(path);
  if (isHiddenPath(path) || siblings.filter(isNamesake).length > 1) return undefined;
  return others.find(isNamesake);
}

/**
 * What the visible tests get: not the `hidden` files, nor any data or module that only those use.
 * `cut` has those of the hidden files that the visible tests need a part of, with only that part left.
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
