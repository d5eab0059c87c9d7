// Arranges an archive's entries as folders. Paths are checked here rather than by the libraries, so
// that a bad path in a class's archive affects only one submission.

import { cut, isLitter } from "@goldleaf/base";
import { type BombGuard, intakeLimits } from "./limits.ts";
import { type File, type Folder, type Item, type Special, tidy } from "./listing.ts";

/** An entry of an archive, without its name. */
export type ArchiveEntry = Omit<File, "name"> | Omit<Special, "name"> | { kind: "folder" };

export interface Branch extends Folder {
  children: Map<string, Item>;
}

export function branch(name: string): Branch {
  const children = new Map<string, Item>();
  return { kind: "folder", name, children, list: () => tidy([...children.values()]) };
}

export const isLitterPath = (path: string): boolean => path.split("/").some(isLitter);

/**
 * Puts an entry at its path. If the path is bad, the folders that lead to it are marked as having a
 * problem.
 */
export function place(root: Branch, path: string, content: ArchiveEntry): undefined {
  if (path === "/" || isLitterPath(path)) return;
  const parts = path.split("/").filter((part, index) => part !== "." && (part || index === 0));
  const chain = [root];
  const refuse = (why: string, folders = chain): undefined => {
    for (const folder of folders) folder.problem ??= `the path "${cut(path, 80)}" ${why}`;
  };
  for (const [index, name] of parts.entries()) {
    if (name === ".." || (index === 0 && /^([a-z]:)?$/i.test(name)))
      return refuse("leads out of the archive");
    if (name.includes("\0") || Buffer.byteLength(name) > 255) return refuse("cannot be a file's");
    // Only the deepest folder is marked, since one above it may be ignored.
    if (index >= intakeLimits.depth)
      return refuse(`is over ${intakeLimits.depth} folders deep`, chain.slice(-1));

    const { children } = chain[index] as Branch;
    const isFolder = index < parts.length - 1 || content.kind === "folder";
    const present = children.get(name);
    if (present !== undefined && (present.kind === "folder") !== isFolder)
      return refuse("is both a file and a folder");
    // If two files have the same name, the later one counts, as it does for unzip and tar.
    if (!isFolder) children.set(name, { ...content, name } as Item);
    else if (present === undefined) children.set(name, branch(name));
    chain.push(children.get(name) as Branch);
  }
}

/** What the reader of an archive format is given. */
export interface ArchiveReading {
  /** The archive's path on disk, or its bytes. */
  source: string | Buffer;
  isGzipped: boolean;
  /** The folder that the archive's entries are put in. */
  root: Branch;
  guard: BombGuard;
  /** Rethrows a library's error as a problem with the submission. */
  blame(error: Error): never;
}
