import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { GraderError } from "./errors.ts";
import type { Files, Tree, TreeEntry } from "./files.ts";
import { compareNames, decodeFile } from "./text.ts";

export const MiB = 1024 * 1024;

export const fileEntry = (content: string | Buffer, executable = false): TreeEntry => ({
  kind: "file",
  bytes: Buffer.from(content),
  executable,
});

export function filesOf(tree: Tree): Files {
  const files: Files = new Map();
  for (const [path, entry] of tree) if (entry.kind === "file") files.set(path, entry.bytes);
  return files;
}

/** The disk space that `tree` would take. Even an empty file takes a block. */
export function sizeOf(tree: Tree): number {
  let size = 0;
  for (const entry of tree.values())
    size += 4096 + (entry.kind === "file" ? entry.bytes.length : 0);
  return size;
}

/**
 * Whether a file was left by a file manager, by Git, or by Windows when it copied a download into WSL.
 * Such files are never part of a case or a submission.
 */
export const isLitter = (name: string): boolean =>
  /^(\.git|__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini|\._.*|.*[:\uF03A]Zone\.Identifier)$/.test(
    name,
  );

/** Marks a folder that `grade class` wrote. */
export const outRecordName = ".written.json";

/** The files under one of the instructor's folders. These are trusted, so links are followed. */
export function listFiles(dir: string, skip: (path: string) => boolean = () => false): string[] {
  return readdirSync(dir)
    .filter((name) => !isLitter(name) && !skip(join(dir, name)))
    .sort(compareNames)
    .flatMap((name) => {
      const stats = statSync(join(dir, name), { throwIfNoEntry: false });
      if (!stats?.isDirectory()) return stats?.isFile() ? [name] : [];
      return listFiles(join(dir, name), skip).map((path) => `${name}/${path}`);
    });
}

export const maxFileMiB = 64;

export function readEntry(path: string): TreeEntry {
  const { size, mode } = statSync(path);
  if (size > maxFileMiB * MiB)
    throw new GraderError(`${path}: larger than the limit of ${maxFileMiB} MiB`);
  return { kind: "file", bytes: readFileSync(path), executable: (mode & 0o100) !== 0 };
}

export const readTree = (dir: string): Tree =>
  new Map(listFiles(dir).map((path) => [path, readEntry(join(dir, path))]));

/** The entries of `tree`, with `dir` put before each path. */
export const under = (dir: string, tree: Tree): [string, TreeEntry][] =>
  [...tree].map(([path, entry]) => [join(dir, path), entry]);

/** The entries of `tree` that are inside `dir`, with paths relative to it. */
export const below = (tree: Tree, dir: string): Tree =>
  new Map(
    [...tree]
      .filter(([path]) => path.startsWith(`${dir}/`))
      .map(([path, entry]) => [path.slice(dir.length + 1), entry]),
  );

/** The entries of `tree` whose paths pass the test. */
export const partOf = (tree: Tree, isKept: (path: string) => boolean): Tree =>
  new Map([...tree].filter(([path]) => isKept(path)));

/** A file's text, with the line ends of Unix. It is empty if there is no such file. */
export function textOf(tree: Tree, path: string): string {
  const entry = tree.get(path);
  return entry?.kind === "file" ? decodeFile(entry.bytes).replaceAll("\r\n", "\n") : "";
}
