import { closeSync, existsSync, mkdirSync, openSync, realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import writeFileAtomic from "write-file-atomic";

export function isInside(path: string, dir: string): boolean {
  const way = relative(dir, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Resolves the links in a path, even if its last parts do not exist yet. */
export function realPath(path: string): string {
  const full = resolve(path);
  return existsSync(full) ? realpathSync(full) : join(realPath(dirname(full)), basename(full));
}

/** A path as the user would type it from the current folder. */
export const shown = (path: string): string =>
  isInside(path, ".") ? relative(".", path) || "." : resolve(path);

/**
 * Creates a folder and its parents. Node's own recursive mkdir is not used, because it reports a read-only
 * or a full disk as "no such file or directory".
 */
export function makeFolder(dir: string, mode?: number): void {
  if (existsSync(dir)) return;
  makeFolder(dirname(dir));
  try {
    mkdirSync(dir, { mode });
  } catch (error) {
    if (!existsSync(dir)) throw error;
  }
}

/** What a file holds: all at once, or as pieces of text for a file that may not fit in one string. */
export type Content = string | Uint8Array | Generator<string>;

/** Writes a file atomically, and creates its folder. */
export function writeWhole(path: string, content: Content, mode?: number): void {
  makeFolder(dirname(path));
  // The library treats a partial write as a success, so a full disk would silently truncate the file.
  // That is why the content is written here.
  const tmpfileCreated = (temporary: string) => {
    // The file is already empty. Truncating it again would make ext4 flush it to disk when it is
    // closed.
    const file = openSync(temporary, "a");
    try {
      const isWhole = typeof content === "string" || content instanceof Uint8Array;
      for (const piece of isWhole ? [content] : content) writeFileSync(file, piece);
    } finally {
      closeSync(file);
    }
  };
  try {
    writeFileAtomic.sync(path, "", { fsync: false, mode, tmpfileCreated });
  } catch (error) {
    // Name the real path, because the original error names the temporary file or none.
    throw Object.assign(error as Error, { path });
  }
}
