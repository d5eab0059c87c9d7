import { createHash, type Hash } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";

/** A hash of plain data, maps and buffers included. */
export function digest(...values: unknown[]): string {
  const hash = createHash("sha256");
  feed(hash, values);
  return hash.digest("hex").slice(0, 32);
}

/** The same as `digest` of the file's bytes, which are read a piece at a time. */
export function digestOfFile(path: string): string {
  const file = openSync(path, "r");
  try {
    const { size } = fstatSync(file);
    const hash = createHash("sha256").update(`[1:b${size}:`);
    const piece = Buffer.allocUnsafe(Math.min(size, 1 << 20));
    for (let length = readSync(file, piece); length > 0; length = readSync(file, piece))
      hash.update(piece.subarray(0, length));
    return hash.digest("hex").slice(0, 32);
  } finally {
    closeSync(file);
  }
}

/** Every part is prefixed with its length, so that two different values never produce the same bytes. */
function feed(hash: Hash, value: unknown): void {
  if (value instanceof Uint8Array) {
    hash.update(`b${value.length}:`).update(value);
  } else if (typeof value === "object" && value !== null) {
    const parts = value instanceof Map || Array.isArray(value) ? [...value] : Object.entries(value);
    hash.update(`[${parts.length}:`);
    for (const part of parts) feed(hash, part);
  } else {
    hash.update(`${JSON.stringify(value)},`);
  }
}
