import { posix } from "node:path";
import { type Files, filesOf, type Tree } from "@goldleaf/base";
import { isGeneratedFolder, marksEnvironment } from "#languages";
import type { Assignment } from "#model";
import { shellLinesOf } from "#model";

/** The student's own work: not what is provided, other people's packages, or a tool's hidden files. */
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

/** Every command of the assignment's that works on a student's files, a line each. */
export const commandsOf = ({ submission, groups }: Assignment): string =>
  [submission.build ?? "", submission.run ?? "", ...groups.flatMap(shellLinesOf)].join("\n");
