// Finds the top of a project, so that it stays whole. If the required file is in `src/`, the files
// beside that folder are part of the work too.

import { isManifest } from "#languages";
import { isBackupFolder } from "./backups.ts";
import type { Folder } from "./listing.ts";

const sourceFolder = /^(src|sources?|cmd|app|pkg)$/i;
const supportFolder = /^(inc|includes?|headers?|libs?|data|res|resources|assets)$/i;
const forPeopleOrEditors =
  /^(readme|licen[cs]e|docs?$|bin$|__pycache__$)|\.(md|pdf|docx?|iml|sln|code-workspace)$/i;

/** `chain` leads down to the folder that holds the wanted file. This gives the index of the project's top. */
export function projectTop(chain: Folder[], wanted: string[]): number {
  const last = chain.length - 1;
  const namesAt = (at: number) => chain[at]?.list().map(({ name }) => name) ?? [];
  const withManifest = chain.findLastIndex((_, at) => namesAt(at).some(isManifest));
  const aboveSources = chain.findIndex((_, at) => sourceFolder.test(chain[at + 1]?.name ?? ""));
  const besideSupport = namesAt(last - 1).some((name) => supportFolder.test(name)) ? last - 1 : -1;
  let top = [withManifest, aboveSources, besideSupport].find((at) => at !== -1) ?? last;
  // It is safe to go down into a folder if nothing beside it could be used by a program.
  const mayBeUsed = (name: string) =>
    wanted.includes(name) || !(isBackupFolder(name) || forPeopleOrEditors.test(name));
  while (
    top < last &&
    namesAt(top).every((name) => name === chain[top + 1]?.name || !mayBeUsed(name))
  )
    top++;
  return top;
}
