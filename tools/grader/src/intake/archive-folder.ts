// Arranges an archive's entries as folders. Paths are checked here, and not by the libraries, so that
// one bad path in a class's archive spoils one submission.

import { cut, isLitter } from "@goldleaf/base";
import { type BombGuard, intakeLimits } from "./limits.ts";
import { type File, type Folder, type Item, type Special, tidy } from "./listing.ts";

/** An entry of an archive, less its name. */
export type ArchiveEntry = Omit<File, "name"> | Omit<Special, "name"> | { kind: "folder" };

export interface Branch extends Folder {
  children: Map<string, Item>;
}

export function branch(name: string): Branch {
  const children = new Map<string, Item>();
  return { kind: "folder", name, children, list: () => tidy([...children.values()]) };
}

export const isLitterPath = (path: string): boolean => path.split("/").some(isLitter);

/** Puts an entry at its path. A bad path marks the folders that lead up to it. */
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
    // Of two files of one name the later counts, as it would for unzip and tar.
    if (!isFolder) children.set(name, { ...content, name } as Item);
    else if (present === undefined) children.set(name, branch(name));
    chain.push(children.get(name) as Branch);
  }
}

/** What the reader of one format works with. */
export interface ArchiveReading {
  /** The archive's path on disk, or its bytes. */
  source: string | Buffer;
  isGzipped: boolean;
  /** Where its entries go. */
  root: Branch;
  guard: BombGuard;
  /** Turns a library's error into the student's. */
  blame(error: Error): never;
}
