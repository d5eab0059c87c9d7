// Reads a whole folder or archive for `grade new --from`. It may be a stranger's work, so links that
// lead outside it are not followed.
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { BadSubmission, count, GraderError, MiB, type Tree } from "@goldleaf/base";
import { openArchive } from "./archive.ts";
import { BombGuard } from "./limits.ts";
import { type FollowLink, itemAt, linksInArchive, linksOnDisk } from "./links.ts";
import type { File, Folder, Item } from "./listing.ts";
import { isArchiveName } from "./names.ts";

const limits = { entries: 100_000, totalMiB: 1024, fileMiB: 64, depth: 40 };

export interface WholeFolder {
  /** Its path, as the user gave it. */
  place: string;
  tree: Tree;
  /** The links that were not followed. */
  links: string[];
}

/** Reads `folder`, which lies at `path` within what was opened. */
export type ReadWhole = (
  folder: Folder,
  path: string,
  skips?: (item: Item) => boolean,
) => Promise<WholeFolder>;

export async function withWholeFolder<T>(
  given: string,
  work: (top: Folder, read: ReadWhole) => Promise<T>,
): Promise<T> {
  if (!existsSync(given)) throw new GraderError(`${given}: no such folder or file`);
  const real = realpathSync(given);
  const item = itemAt(real);
  if (item.kind === "folder")
    return work(item, (folder, path, skips) =>
      readFolder(folder, join(given, path), linksOnDisk(join(real, path)), skips),
    );
  // A problem package's own ending for a zip is .kpp.
  if (item.kind !== "file" || !(isArchiveName(item.name) || /\.kpp$/i.test(item.name))) {
    throw new GraderError(`${given} is not a folder, a zip or a tar archive`);
  }
  try {
    const archive = await openArchive(item, new BombGuard());
    try {
      refuseDamaged(archive, given);
      return await work(archive, (folder, path, skips) =>
        readFolder(folder, join(given, path), linksInArchive(folder), skips),
      );
    } finally {
      archive.close();
    }
  } catch (error) {
    throw error instanceof BadSubmission ? new GraderError(error.message) : error;
  }
}

/** An archive's entry with a bad path is not unpacked, and it may have been a case. */
function refuseDamaged({ problem }: Folder, place: string): void {
  if (problem !== undefined) throw new GraderError(`${place}: ${problem}`);
}

/** Lists everything first, so that a folder past a limit is refused before any of it is read. */
async function readFolder(
  top: Folder,
  place: string,
  follow: FollowLink,
  skips = (_: Item) => false,
) {
  const files = new Map<string, File>();
  const links: string[] = [];
  const total = { entries: 0, bytes: 0 };
  const refuse = (what: string): never => {
    throw new GraderError(`${place} is too large to import: ${what}`);
  };

  (function walk(folder: Folder, prefix: string, depth: number) {
    refuseDamaged(folder, place);
    if (depth > limits.depth) refuse(`its folders are nested more than ${limits.depth} deep`);
    for (const listed of folder.list().filter((entry) => !skips(entry))) {
      const path = prefix + listed.name;
      const item = listed.kind === "special" ? follow(path, listed) : listed;
      if (++total.entries > limits.entries) refuse(`it has over ${count(limits.entries, "file")}`);
      if (item?.kind === "folder") walk(item, `${path}/`, depth + 1);
      else if (item?.kind !== "file") links.push(path);
      else {
        total.bytes += item.size;
        if (item.size > limits.fileMiB * MiB) refuse(`${path} is over ${limits.fileMiB} MiB`);
        if (total.bytes > limits.totalMiB * MiB) refuse(`it is over ${limits.totalMiB} MiB`);
        files.set(path, item);
      }
    }
  })(top, "", 0);

  const tree: Tree = new Map();
  for (const [path, { read, executable }] of files) {
    tree.set(path, { kind: "file", bytes: await read(), executable });
  }
  return { place, tree, links };
}
