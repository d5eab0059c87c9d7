import { posix } from "node:path";
import { decodeFile, escapeRegExp, type Files, groupBy } from "@goldleaf/base";
import { filesUsedBy, languageOf } from "#languages";
import { isHiddenPath } from "./hidden-paths.ts";

/**
 * The `starts`, and each of the `candidates` that they lead to, as far as the sources' text shows.
 * `isImplied` says which files a `user` needs without naming them.
 */
export function withUsedFiles(
  starts: string[],
  candidates: string[],
  files: Files,
  isImplied = (_path: string, _user: string) => false,
): Set<string> {
  const found = new Set(starts);
  const namesakes = groupBy(candidates, (path) => posix.basename(path));
  const codeOf = (path: string) => {
    const bytes = languageOf(path) && files.get(path);
    return bytes ? decodeFile(bytes) : "";
  };
  // A test may name a file, and leave its folder to a helper that is found only later.
  for (let before = 0; before < found.size; ) {
    before = found.size;
    const allCode = [...found].map(codeOf).join("\n");
    for (const user of [...found]) {
      const code = codeOf(user);
      const namesIt = filesUsedBy(user, code);
      const isWhole = (path: string) => unnamedFolders(path, user, allCode).length === 0;
      // A bare file name is only a guess. It never selects a file in a hidden folder, and a file whose
      // whole path is written takes priority.
      const isUsed = (path: string) =>
        namesIt(path) &&
        !unnamedFolders(path, user, code).some(isHiddenPath) &&
        (isWhole(path) ||
          !namesakes
            .get(posix.basename(path))
            ?.some((other) => isWhole(other) && isNamedByPath(other, code)));
      // Jest keeps the expected values of a test file in a snapshot, which that file does not name.
      const snapshot = posix.join(
        posix.dirname(user),
        "__snapshots__",
        `${posix.basename(user)}.snap`,
      );
      for (const path of candidates)
        if (
          !found.has(path) &&
          (path === snapshot || (code !== "" && isUsed(path)) || isImplied(path, user))
        )
          found.add(path);
    }
  }
  return found;
}

/** Whether the code names this folder in a path, in an import, or in a string of its own. */
export const namesFolder = (code: string, name: string) =>
  new RegExp(`(?<![\\w-])${escapeRegExp(name)}([/\\\\"'\`]|\\.\\w| +import\\b)`).test(code);

/** The folders of `path` that the `user` neither lies in nor names. */
const unnamedFolders = (path: string, user: string, code: string) =>
  path
    .split("/")
    .slice(0, -1)
    .filter(
      (name, at, all) =>
        !user.startsWith(`${all.slice(0, at + 1).join("/")}/`) && !namesFolder(code, name),
    );

const isNamedByPath = (path: string, code: string) =>
  path.includes("/") && namesFolder(code, posix.basename(posix.dirname(path)));
