import { posix } from "node:path";
import { decodeFile, type Files } from "@goldleaf/base";
import { filesUsedBy, languageOf } from "#languages";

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
  for (const user of found) {
    const bytes = languageOf(user) && files.get(user);
    const isUsed = filesUsedBy(user, bytes ? decodeFile(bytes) : "");
    // Jest keeps the expected values of a test file in a snapshot, which that file does not name.
    const snapshot = posix.join(
      posix.dirname(user),
      "__snapshots__",
      `${posix.basename(user)}.snap`,
    );
    for (const path of candidates)
      if (!found.has(path) && (path === snapshot || isUsed(path) || isImplied(path, user)))
        found.add(path);
  }
  return found;
}
