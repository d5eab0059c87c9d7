// Source files that a student handed in, and that nothing asks for.
import { posix } from "node:path";
import { MiB, type Tree } from "@goldleaf/base";
import { codeOf, endingOf, filesUsedBy, languageOf, namesFile, notebooksToLoad } from "#languages";
import type { Assignment } from "#model";
import { commandsOf, ownFiles } from "./own-files.ts";
import { expectedPaths, providedPaths } from "./wanted.ts";

/** A larger file is data, which names no source. */
const maxSearchedBytes = MiB;
/** Each kept file is searched for each other one, so past this many files none counts as stray. */
const maxSources = 500;

/**
 * The student's own source files that neither `submission.files`, the assignment's commands, the
 * solution, the starter nor one of the student's files that is kept names.
 */
export function straySources(tree: Tree, assignment: Assignment): string[] {
  const expected = expectedPaths(assignment);
  const notebooks = notebooksToLoad([...tree.keys()], expected);
  const asked = new Set([...expected, ...notebooks, ...providedPaths(assignment)]);
  const commands = commandsOf(assignment);
  const own = ownFiles(tree, assignment);
  // A Makefile has no ending. It is read without being named, so it is never stray.
  const isCode = (path: string) => languageOf(`file${endingOf(path)}`) !== undefined;
  const sources = [...own.keys()].filter(
    (path) => isCode(path) || languageOf(path) || asked.has(path),
  );
  if (sources.length > maxSources) return [];

  const strays = new Set(
    sources.filter((path) => isCode(path) && !asked.has(path) && !namesFile(commands, path)),
  );
  const kept = sources.filter((path) => !strays.has(path));
  const codeIn = (path: string) => {
    const bytes = own.get(path) ?? Buffer.alloc(0);
    return codeOf(path, path.endsWith(".ipynb") ? bytes : bytes.subarray(0, maxSearchedBytes));
  };
  const declaredIn = (path: string) => languageOf(path)?.namesDeclared?.(codeIn(path)) ?? [];
  const beside = (path: string, name: string) => posix.join(posix.dirname(path), name);
  const declared = new Set(
    strays.size > 0
      ? kept.flatMap((path) => declaredIn(path).map((name) => beside(path, name)))
      : [],
  );
  // An old copy of a kept file declares names that are in use too, but also some that are taken.
  const offered = new Map(
    [...strays]
      .map((path) => [path, declaredIn(path)] as const)
      .filter(([path, names]) => !names.some((name) => declared.has(beside(path, name)))),
  );
  // A file that is found to be used joins the list, and is searched in its turn.
  for (const user of kept) {
    if (strays.size === 0) break;
    const uses = filesUsedBy(user, codeIn(user));
    for (const path of strays)
      if (uses(path, offered.get(path)) && strays.delete(path)) kept.push(path);
  }
  // With no code that is known to be wanted, nothing tells the work from the scratch files.
  return kept.some(isCode) ? [...strays] : [];
}
