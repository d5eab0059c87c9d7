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
    for (const path of candidates)
      if (!found.has(path) && (isUsed(path) || isImplied(path, user))) found.add(path);
  }
  return found;
}
