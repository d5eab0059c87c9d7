// Which of a course's tests, and of the files beside them, its students do not have.

import { posix } from "node:path";
import { partOf, type Tree } from "@goldleaf/base";
import { filesUsedBy, languageOf } from "#languages";
import { textOf } from "./course.ts";
import { isHiddenPath } from "./names.ts";

export interface TestFiles {
  testFiles: string[];
  /** The tests, and all else that belongs to them. */
  tree: Tree;
}

/** Joins the tests that students have with the solution's. `leading` says whose copy of a shared file counts. */
export function joinTests(open: TestFiles, solution: TestFiles, leading: "open" | "solution") {
  const twinOf = (path: string) => twinAmong(open.testFiles, path, solution.testFiles);
  const extra = solution.testFiles.filter((path) => twinOf(path) === undefined);
  const differing = solution.testFiles.filter((path) => {
    const twin = twinOf(path);
    return twin !== undefined && textOf(open.tree, twin) !== textOf(solution.tree, path);
  });
  const twins = solution.testFiles.map(twinOf);
  const [first, second, added] =
    leading === "open"
      ? [open, solution, extra]
      : [solution, open, open.testFiles.filter((path) => !twins.includes(path))];
  const isAdded = (path: string) =>
    added.length > 0 && (added.includes(path) || !second.testFiles.includes(path));
  return {
    testFiles: [...first.testFiles, ...added],
    tree: new Map([...partOf(second.tree, isAdded), ...first.tree]),
    hidden: leading === "open" ? extra : [...extra, ...differing],
    passedOver: leading === "open" ? differing : [],
  };
}

/** The same test file in another version. It may lie in another folder there, if its name leaves no doubt. */
function twinAmong(others: string[], path: string, siblings: string[]): string | undefined {
  if (others.includes(path)) return path;
  const isNamesake = (one: string) => posix.basename(one) === posix.basename(path);
  if (isHiddenPath(path) || siblings.filter(isNamesake).length > 1) return undefined;
  return others.find(isNamesake);
}

/** What the visible tests get: not the hidden ones, nor any data or module that only those use. */
export function openPart({ tree, testFiles }: TestFiles, hidden: string[]): Tree {
  const helpers = [...tree.keys()].filter((path) => !testFiles.includes(path));
  const theirs = withUsed(hidden, helpers, tree);
  // A file such as __init__.py makes its folder a package, for the visible tests too.
  const isPackage = (path: string) => languageOf(path)?.folderModule === posix.parse(path).name;
  const isOpen = (path: string) => !isHiddenPath(path) && (!theirs.has(path) || isPackage(path));
  const visible = testFiles.filter((path) => !hidden.includes(path));
  const open = withUsed([...visible, ...helpers.filter(isOpen)], helpers, tree);
  return partOf(tree, (path) => open.has(path));
}

/** The `files`, and each of the `helpers` that they lead to. */
function withUsed(files: string[], helpers: string[], tree: Tree): Set<string> {
  const found = new Set(files);
  for (const file of found) {
    if (!languageOf(file)) continue;
    const code = textOf(tree, file);
    const isUsed = filesUsedBy(file, code);
    for (const path of helpers) if (!found.has(path) && isUsed(path)) found.add(path);
  }
  return found;
}
