import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { reasonOf, UserError } from "./errors.ts";

/** UTF-8, or UTF-16 where a byte-order mark says so. */
export const decode = (bytes: Uint8Array): string => legacyHookDecode(bytes, "utf-8");

/** Reads a file or a pipe, but never more than `maxMiB` of it. */
export function readLimited(path: string, maxMiB: number): Buffer {
  const limit = maxMiB * 1024 * 1024;
  const tooLarge = () => new Error(`it is larger than the limit of ${maxMiB} MiB`);
  let fd: number | undefined;
  try {
    fd = openSync(path, "r");
    const stats = fstatSync(fd);
    if (stats.isDirectory()) throw new Error("it is a folder, not a file");
    if (stats.size > limit) throw tooLarge();

    // A pipe does not report its size, so the buffer has room for the limit. Only the part that is filled
    // takes up memory.
    const buffer = Buffer.allocUnsafe(limit + 1);
    for (let length = 0; length <= limit; ) {
      const count = readSync(fd, buffer, length, buffer.length - length, null);
      if (count === 0) return buffer.subarray(0, length);
      length += count;
    }
    throw tooLarge();
  } catch (error) {
    throw new UserError(`${path}: cannot read it: ${reasonOf(error)}`);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
