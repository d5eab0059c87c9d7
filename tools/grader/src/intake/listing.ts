// Gives folders on disk and archives the same interface. Nothing is read until it is asked for.

import { isUtf8 } from "node:buffer";
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { compareNames, groupBy, isLitter, type Tree } from "@goldleaf/base";
import { isGeneratedFolder, marksEnvironment } from "#languages";
import { isArchiveName } from "./names.ts";

export interface File {
  kind: "file";
  name: string;
  size: number;
  executable: boolean;
  /** Present if the file is on disk. */
  path?: string;
  read(): Promise<Buffer>;
}

export interface Folder {
  kind: "folder";
  name: string;
  /** If set, the reason why the folder's contents cannot be trusted. */
  problem?: string;
  /** Present if the folder is on disk. */
  path?: string;
  list(): Item[];
}

/** A link, a device or a pipe. It is never opened. */
export interface Special {
  kind: "special";
  name: string;
  /** Where a symbolic link in a tar archive points. */
  target?: string;
}

export type Item = File | Folder | Special;

export const folderOf = (name: string, items: Item[]): Folder => ({
  kind: "folder",
  name,
  list: () => items,
});

export const tidy = (items: Item[]): Item[] =>
  items.filter(({ name }) => !isLitter(name)).sort((a, b) => compareNames(a.name, b.name));

export const isArchive = (item: Item): item is File =>
  item.kind === "file" && isArchiveName(item.name);

/** A folder of other people's code, such as a virtual environment. */
export const holdsPackages = (item: Item): boolean =>
  item.kind === "folder" &&
  (isGeneratedFolder(item.name) || item.list().some(({ name }) => marksEnvironment(name)));

/** Paths are bytes here, since a student's file names need not be UTF-8. */
export function onDisk(name: string, path: Buffer, skipped: string[]): Item {
  const stats = lstatSync(path);
  const text = isUtf8(path) ? path.toString() : undefined;
  if (stats.isFile()) {
    const read = async () => readFileSync(path);
    const executable = (stats.mode & 0o100) !== 0;
    return { kind: "file", name, size: stats.size, executable, path: text, read };
  }
  if (!stats.isDirectory()) return { kind: "special", name };

  const list = () =>
    tidy(
      readdirSync(path, "buffer").flatMap((child) => {
        const below = Buffer.concat([path, Buffer.from("/"), child]);
        const childName = child.toString(isUtf8(child) ? "utf8" : "latin1");
        return skipped.includes(below.toString()) ? [] : onDisk(childName, below, skipped);
      }),
    );
  return { kind: "folder", name, path: text, list };
}

/** The files of a tree in memory, as a folder. */
export function folderFrom(name: string, tree: Tree): Folder {
  const byFirstPart = groupBy(tree, ([path]) => path.split("/")[0] ?? "");
  const items = [...byFirstPart].map(([part, below]): Item => {
    const entry = tree.get(part);
    if (entry?.kind === "file") {
      const { bytes, executable = false } = entry;
      return { kind: "file", name: part, size: bytes.length, executable, read: async () => bytes };
    }
    return folderFrom(
      part,
      new Map(below.map(([path, inner]) => [path.slice(part.length + 1), inner])),
    );
  });
  return folderOf(name, items);
}
