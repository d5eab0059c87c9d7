// Students often submit the untouched starter files beside their work.

import { filesOf } from "@goldleaf/base";
import type { Assignment } from "#model";
import type { Folder } from "./listing.ts";
import { ignoring } from "./wanted.ts";

/** Drops the candidates for the top folder that are only a copy of the starter, unless all of them are. */
export async function withoutStarters<T extends { folder: Folder }>(
  candidates: T[],
  assignment: Assignment,
): Promise<T[]> {
  const { starter } = assignment;
  if (starter === undefined || candidates.length < 2) return candidates;
  const given = filesOf(starter.tree);
  const ignores = ignoring(assignment);

  /** Whether the folder holds nothing but unchanged starter files. */
  async function isUntouched(folder: Folder, prefix = ""): Promise<boolean> {
    for (const item of folder.list()) {
      const path = prefix + item.name + (item.kind === "folder" ? "/" : "");
      if (item.name.startsWith(".") || ignores(path)) continue;
      const bytes = given.get(path);
      const isSame =
        item.kind === "folder"
          ? [...given.keys()].some((starterPath) => starterPath.startsWith(path)) &&
            (await isUntouched(item, path))
          : item.kind === "file" && item.size === bytes?.length && bytes.equals(await item.read());
      if (!isSame) return false;
    }
    return true;
  }

  const changed: T[] = [];
  for (const candidate of candidates)
    if (!(await isUntouched(candidate.folder))) changed.push(candidate);
  return changed.length > 0 ? changed : candidates;
}
