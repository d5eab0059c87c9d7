import { splitLines } from "@goldleaf/base";

const maxLines = 40;

/** A program's output for reading. Lines that repeat are shown twice, and a long text keeps both ends. */
export function foldOutput(text: string): string {
  const lines = text
    .replace(/^((?:.*\n){1,4}?)\1{9,}/gm, "$1$1⋮ (this repeats)\n")
    // A report keeps the start and the end of a long output, and both may hold the same loop.
    .replace(/^(((?:.*\n){1,4}?)\2⋮ \(this repeats\)\n)(?:.*\n){0,6}?\1/m, "$1");
  const all = splitLines(lines);
  if (all.length <= maxLines) return lines;
  return [...all.slice(0, maxLines - 12), "⋮ (more lines)\n", ...all.slice(-10)].join("");
}
