// Source files that a student submitted, and that nothing asks for.
import { posix } from "node:path";
import { type Files, MiB, type Tree } from "@goldleaf/base";
import { codeOf, endingOf, filesUsedBy, languageOf, namesFile, notebooksToLoad } from "#languages";
import type { Assignment } from "#model";
import { backupsAmong, isInBackupFolder } from "./backups.ts";
import { commandsOf, ownFiles } from "./own-files.ts";
import { expectedPaths, providedPaths } from "./wanted.ts";

/** A larger file is taken to be data, and is not searched for the names of source files. */
const maxSearchedBytes = MiB;
/** Each kept file is searched for each other one, so past this many files none counts as stray. */
const maxSources = 500;

/**
 * Lists the student's source files that are not named by `submission.files`, the assignment's commands,
 * the solution, the starter, or another file that is kept. This is a guess from their text, so it may
 * only propose a repair. `places` says where the student keeps the required files.
 */
export function straySources(
  tree: Tree,
  assignment: Assignment,
  places = new Map<string, string>(),
): string[] {
  const expected = [...expectedPaths(assignment), ...places.values()];
  const notebooks = notebooksToLoad([...tree.keys()], expected);
  const asked = new Set([...expected, ...notebooks, ...providedPaths(assignment)]);
  const commands = commandsOf(assignment);
  const own = ownFiles(tree, assignment);
  const sources = [...own.keys()].filter(
    (path) => isCode(path) || languageOf(path) || asked.has(path),
  );
  if (sources.length > maxSources) return [];
  const roots = sources.filter(
    (path) =>
      !isCode(path) ||
      asked.has(path) ||
      (namesFile(commands, path) && !isInBackupFolder(path, [...asked])),
  );
  const kept = sourcesUsedBy(roots, own);
  // If no code is known to be required, the work cannot be told from scratch files, so nothing is
  // stray.
  return [...kept].some(isCode) ? sources.filter((path) => !kept.has(path)) : [];
}

// A Makefile has no ending. It is read without being named, so it is never stray.
const isCode = (path: string) => languageOf(`file${endingOf(path)}`) !== undefined;

/** The `roots`, and every source among the `own` files that they seem to use, directly or indirectly. */
export function sourcesUsedBy(roots: string[], own: Files): Set<string> {
  const kept = new Set(roots);
  const others = new Set([...own.keys()].filter((path) => isCode(path) && !kept.has(path)));
  if (others.size === 0) return kept;
  const codeIn = (path: string) => {
    const bytes = own.get(path) ?? Buffer.alloc(0);
    return codeOf(path, path.endsWith(".ipynb") ? bytes : bytes.subarray(0, maxSearchedBytes));
  };
  const declaredIn = (path: string) => languageOf(path)?.namesDeclared?.(codeIn(path)) ?? [];
  const beside = (path: string, name: string) => posix.join(posix.dirname(path), name);
  const declared = new Set(
    roots.flatMap((path) => declaredIn(path).map((name) => beside(path, name))),
  );
  // An old copy of a kept file also declares names that are in use. It can be recognized because a kept
  // file already declares some of them.
  const offered = new Map(
    [...others]
      .map((path) => [path, declaredIn(path)] as const)
      .filter(([path, names]) => !names.some((name) => declared.has(beside(path, name)))),
  );
  // A backup shares its names with the work, so it counts as used only where its own path is written out.
  const backups = backupsAmong([...own.keys()], roots);
  // A file that is found to be used joins the set, and is searched in its turn.
  for (const user of kept) {
    if (others.size === 0) break;
    const code = codeIn(user);
    const uses = filesUsedBy(user, code);
    for (const path of others) {
      const isUsed = backups.has(path) ? isWrittenOut(path, code) : uses(path, offered.get(path));
      if (isUsed && others.delete(path)) kept.add(path);
    }
  }
  return kept;
}

const isWrittenOut = (path: string, code: string) =>
  code.includes(posix.parse(path).name) && code.includes(posix.basename(posix.dirname(path)));
