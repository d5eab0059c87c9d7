import { posix } from "node:path";
import { type Files, filesOf, type Tree } from "@goldleaf/base";
import { isGeneratedFolder, marksEnvironment } from "#languages";
import type { Assignment } from "#model";
import { shellLinesOf } from "#model";

/** The student's own files, without provided files, third-party packages and tools' hidden files. */
export function ownFiles(tree: Tree, { submission }: Assignment): Files {
  const environments = [...tree.keys()]
    .filter((path) => marksEnvironment(posix.basename(path)))
    .map((path) => `${posix.dirname(path)}/`);
  const isOwn = (path: string) =>
    !submission.provide?.tree.has(path) &&
    !path.split("/").some((name) => name.startsWith(".") || isGeneratedFolder(name)) &&
    !environments.some((folder) => path.startsWith(folder));
  return new Map([...filesOf(tree)].filter(([path]) => isOwn(path)));
}

/** All the assignment's commands that work on a student's files, one on each line. */
export const commandsOf = ({ submission, groups }: Assignment): string =>
  [submission.build ?? "", submission.run ?? "", ...groups.flatMap(shellLinesOf)].join("\n");
