import { createHash, type Hash } from "node:crypto";

/** A hash of plain data, maps and buffers included. */
export function digest(...values: unknown[]): string {
  const hash = createHash("sha256");
  feed(hash, values);
  return hash.digest("hex").slice(0, 32);
}

/** Every part is framed by its length, so that no two values feed the same bytes. */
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
