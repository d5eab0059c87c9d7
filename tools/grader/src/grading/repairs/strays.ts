// Source files that a student handed in, and that nothing asks for.
import { MiB, type Tree } from "@goldleaf/base";
import { providedPaths } from "#intake";
import { endingOf, filesUsedBy, languageOf, namesFile } from "#languages";
import type { Assignment } from "#model";
import { requiredFiles } from "./candidates.ts";
import { commandsOf, ownFiles } from "./own-files.ts";

/** A larger file is data, which names no source. */
const maxSearchedBytes = MiB;
/** Each kept file is searched for each other one, so past this many files none counts as stray. */
const maxSources = 500;

/**
 * The student's own source files that neither `submission.files`, the assignment's commands, the
 * solution, the starter nor one of the student's files that is kept names.
 */
export function straySources(tree: Tree, assignment: Assignment): string[] {
  const { solution, starter } = assignment;
  const asked = new Set([
    ...requiredFiles(assignment),
    ...providedPaths(assignment),
    ...[solution, starter].flatMap((folder) => [...(folder?.tree.keys() ?? [])]),
  ]);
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
  // A file that is found to be used joins the list, and is searched in its turn.
  for (const user of kept) {
    if (strays.size === 0) break;
    const code = own.get(user)?.toString("utf8", 0, maxSearchedBytes) ?? "";
    const uses = filesUsedBy(user, code);
    for (const path of strays) if (uses(path) && strays.delete(path)) kept.push(path);
  }
  // With no code that is known to be wanted, nothing tells the work from the scratch files.
  return kept.some(isCode) ? [...strays] : [];
}
