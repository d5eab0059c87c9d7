import { type Files, filesOf, type LoadedFolder } from "@goldleaf/base";
import { isInBackupFolder, ownFiles, requiredFiles } from "#intake";
import type { Assignment } from "#model";
import type { StudentProject } from "#projects";
import type { Form } from "./form.ts";

export interface RepairTools {
  assignment: Assignment;
  /** What a shell line prints when it is run on a form's files, in the sandbox. */
  ask(form: Form, line: string): Promise<string>;
}

/** A form of a submission, as each language's repairs see it. */
export function studentProject(form: Form, { assignment, ask }: RepairTools): StudentProject {
  const { tree, places } = form;
  const { submission, solution, starter, groups } = assignment;
  const placed = requiredFiles(assignment).map(
    (path) => [path, places?.get(path) ?? path] as const,
  );
  const own = ownFiles(tree, assignment);
  const asked = placed.map(([, path]) => path);
  for (const path of [...own.keys()]) if (isInBackupFolder(path, asked)) own.delete(path);
  return {
    own,
    provided: filesIn([submission.provide]),
    course: filesIn([starter, solution, ...[submission, ...groups].map(({ provide }) => provide)]),
    places: new Map(placed.filter(([, path]) => tree.has(path))),
    commands: { build: submission.build, run: submission.run ?? "" },
    has: (path) => [...tree.keys()].some((other) => `${other}/`.startsWith(`${path}/`)),
    ask: (line) => ask(form, line),
  };
}

const filesIn = (folders: (LoadedFolder | undefined)[]): Files =>
  new Map(folders.flatMap((folder) => (folder ? [...filesOf(folder.tree)] : [])));
