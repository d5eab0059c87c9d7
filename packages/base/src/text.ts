import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Decodes a file that a person wrote, as UTF-8, or as UTF-16 if it has that byte-order mark. */
export const decodeFile = (bytes: Uint8Array): string => legacyHookDecode(bytes, "utf-8");

export const hasMark = (bytes: Buffer): boolean =>
  /^(efbbbf|fffe|feff)/.test(bytes.toString("hex", 0, 3));

/**
 * Decodes a program's output so that different bytes never give the same text. In a line that is not
 * UTF-8, each byte over 127 becomes a lone surrogate, which no real text contains.
 */
export function decodeOutput(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const decodeLine = (line: string) => {
    const raw = Buffer.from(line, "latin1");
    if (isUtf8(raw)) return raw.toString();
    return line.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(0xdc00 + byte.charCodeAt(0)));
  };
  return bytes.toString("latin1").split("\n").map(decodeLine).join("\n");
}

/** Spells the bytes that `decodeOutput` could not decode as `\xff`. */
export const wellFormed = (text: string): string => text.replace(/\p{Cs}/gu, spell);

/**
 * Escapes the characters that could control a terminal or reorder a line. The spaces, joiners and soft
 * hyphens used in names and prose are kept.
 */
export const printable = (text: string): string =>
  text.replace(/(?![\t\n\xad\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\uFFFE\uFFFF]/gu, spell);

/**
 * Like `printable`, but also escapes unusual spaces and invisible characters, since they matter in
 * compared output.
 */
export const revealing = (text: string): string =>
  printable(text).replace(/(?! )[\p{Cf}\p{Zs}]/gu, spell);

export const printableLine = (text: string): string => printable(text).replace(/[\t\n]/g, spell);

const named: Record<string, string> = { "\t": "\\t", "\n": "\\n", "\r": "\\r" };

function spell(char: string): string {
  const point = char.codePointAt(0) ?? 0;
  const code = point >= 0xdc80 && point <= 0xdcff ? point - 0xdc00 : point;
  const hex = code.toString(16).padStart(2, "0");
  return named[char] ?? (code > 0xff ? `\\u{${hex}}` : `\\x${hex}`);
}

/**
 * Shortens a text to `length` characters and an ellipsis. It makes a copy, because a slice would keep
 * the whole text in memory.
 */
export function cut(text: string, length: number): string {
  if (text.length <= length) return wellFormed(text);
  const start = text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "");
  return Buffer.from(`${wellFormed(start)}…`).toString();
}

export const count = (n: number, noun: string): string =>
  `${String(n).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${n === 1 ? "" : "s"}`;

/** The lines of a text, each with its newline. */
export const splitLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Orders names alike on every machine, with `case2` before `case10`. */
export function compareNames(a: string, b: string): number {
  const padded = (name: string) => name.toLowerCase().replace(/\d+/g, (n) => n.padStart(20, "0"));
  const [x, y] = padded(a) === padded(b) ? [a, b] : [padded(a), padded(b)];
  return x < y ? -1 : Number(x > y);
}

/** A file's text without its white space, which an editor may have changed. */
export const squeezedText = (bytes: Buffer): string => decodeFile(bytes).replace(/\s+/g, "");
