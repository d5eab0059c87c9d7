// A golden that is not text is compared byte for byte.
import { decodeFile, hasMark } from "@goldleaf/base";
import type { Mismatch } from "#model";
import { firstDifference } from "./diff-rows.ts";
import type { Rules } from "./rules.ts";

/** Whether these bytes hold a NUL, and are not UTF-16 text with a byte-order mark. */
export function isBinary(bytes: Buffer): boolean {
  if (!bytes.includes(0)) return false;
  const isMarked = hasMark(bytes) && bytes[0] !== 0xef;
  return !isMarked || /[\0\uFFFD]/.test(decodeFile(bytes));
}

/**
 * Whether a golden is compared byte for byte. A comparison key that the instructor wrote applies even
 * to a binary golden.
 */
export function isComparedAsBytes(golden: Buffer, rules: Rules): boolean {
  const { mode, isModeWritten, ignoreCase, only, tolerance, anyOrder, last } = rules;
  const isLenient =
    (isModeWritten && mode.name !== "exact") ||
    [ignoreCase, only, tolerance, anyOrder, last].some(Boolean);
  return !isLenient && isBinary(golden);
}

/** Describes the difference between two buffers that are not equal. */
export function binaryMismatch(golden: Buffer, actual: Buffer): Mismatch {
  const offset = firstDifference(golden, actual);
  return {
    how: "bytes",
    offset,
    wantSize: golden.length,
    gotSize: actual.length,
    want: golden[offset],
    got: actual[offset],
  };
}
