import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { GraderError } from "./errors.ts";
import type { Tree } from "./files.ts";
import { writeWhole } from "./paths.ts";
import { isLitter } from "./tree.ts";

export function writeFolder(dir: string, tree: Tree): void {
  if (existsSync(dir) && (!statSync(dir).isDirectory() || !readdirSync(dir).every(isLitter))) {
    throw new GraderError(`${dir} is not empty; name a new folder, so that nothing is overwritten`);
  }
  for (const [path, entry] of tree) {
    if (entry.kind === "file")
      writeWhole(join(dir, path), entry.bytes, entry.executable ? 0o755 : undefined);
  }
}

export const writeZip = async (file: string, tree: Tree): Promise<void> =>
  writeWhole(file, await zipOf(tree));

/** Zips a tree. Every file gets the same date, so that the same files always give the same bytes. */
export function zipOf(tree: Tree): Promise<Buffer> {
  const mtime = new Date(2000, 0, 1);
  const zip = new ZipFile();
  for (const [path, entry] of tree) {
    if (entry.kind === "file")
      zip.addBuffer(entry.bytes, path, { mtime, mode: entry.executable ? 0o100755 : 0o100644 });
  }
  zip.end();
  return buffer(zip.outputStream);
}
