// Prepares a submission's notebooks to be run, and checks that IPython is installed.

import { posix } from "node:path";
import { fileEntry, type Tree } from "@goldleaf/base";
import type { CheckContext } from "#checks";
import { commandsOf, expectedPaths } from "#intake";
import { filesForNotebooks, isNotebookLoader, loadedNotebooks, notebooksToLoad } from "#languages";
import { type Assignment, type Group, providedFiles } from "#model";
import { frameworkNamed, ipython, requireNeeds } from "#unit-tests";

type Context = Pick<CheckContext, "assignment" | "buildOnce" | "sandbox">;

export function withNotebookModules(
  submitted: Tree,
  expected: string[],
  assignment: Assignment,
): Tree {
  // The limit of a group with a shell line is that of the whole line, and not of one test.
  const ofGroups = assignment.groups
    .filter(({ source }) => source.needs.framework)
    .map(({ limits }) => limits.seconds ?? 0);
  const seconds = Math.max(assignment.limits.seconds, ...ofGroups);
  // A student may submit the loader that a `Try it` line gave them.
  const own = new Map([...submitted].filter(([path, entry]) => !isNotebookLoader(path, entry)));
  const added = [...filesForNotebooks(own, expected, seconds)];
  return new Map([...own, ...added.map(([path, bytes]) => [path, fileEntry(bytes)] as const)]);
}

/**
 * Throws if IPython is missing and the assignment asks for a notebook that `groups` may run. A notebook
 * whose module is never named is only read by a marker, and needs no IPython.
 */
export async function requireIPythonForAssignment(groups: Group[], context: Context) {
  const { assignment } = context;
  const expected = expectedPaths(assignment);
  const notebooks = notebooksToLoad(expected, expected);
  if (notebooks.length === 0) return;
  const own = [...(assignment.solution?.tree ?? [])].filter(([path]) => path.endsWith(".py"));
  const code = [
    commandsOf(assignment),
    ...own.map(([, entry]) => (entry.kind === "file" ? entry.bytes : "")),
    ...groups.flatMap((group) => [...providedFiles(assignment, group).values()]),
  ].join("\n");
  const hasDoctests = groups.some(
    ({ source }) => frameworkNamed(source.needs.framework)?.testsFrom,
  );
  const isNamed = (path: string) => code.includes(posix.parse(path).name);
  if (hasDoctests || notebooks.some(isNamed))
    await requireNeeds([ipython], assignment.name, context);
}

/** Throws if IPython is missing, and a student has submitted a notebook in place of a `.py` file. */
export async function requireIPythonForSubmission(source: Tree, context: Context) {
  const notebook = [...loadedNotebooks(source).keys()].find(
    (path) => !expectedPaths(context.assignment).includes(path),
  );
  if (notebook) await requireNeeds([ipython], `The notebook ${notebook}`, context);
}
