import type { Parser } from "@lezer/common";

const pieceLength = 4096;
const longFrom = 32 * 1024;

/**
 * Whether a long file has a syntax error in every ten characters. Recovering from so many at once
 * takes Lezer hundreds of megabytes, so they are counted in small pieces.
 */
export function isLongNonsense(code: string, parser: Parser): boolean {
  if (code.length < longFrom) return false;
  let errors = 0;
  for (let at = 0; at < code.length; at += pieceLength) {
    const cursor = parser.parse(code.slice(at, at + pieceLength)).cursor();
    while (cursor.next()) if (cursor.type.isError) errors++;
  }
  return errors > code.length / 10;
}
