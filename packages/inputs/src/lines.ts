// An input as lines, and the ways to drop some of them.

import { groupBy, splitLines } from "@goldleaf/base";
import type { Input } from "./input.ts";

export interface Line {
  id: number;
  /** The file that the line is in, or undefined for stdin. */
  file: string | undefined;
  text: string;
}

/** Lines that are dropped together. */
export type Removal = Line[];

export function linesOf({ files, stdin }: Input): Line[] {
  return [...files, [undefined, stdin] as const]
    .flatMap(([file, bytes]) =>
      splitLines(bytes.toString("latin1")).map((text) => ({ file, text })),
    )
    .map((line, id) => ({ ...line, id }));
}

export function inputOf(original: Input, lines: Line[]): Input {
  const byFile = groupBy(lines, ({ file }) => file);
  const bytesOf = (file?: string) =>
    Buffer.from((byFile.get(file) ?? []).map(({ text }) => text).join(""), "latin1");
  const files = new Map([...original.files.keys()].map((file) => [file, bytesOf(file)]));
  return { args: original.args, files, stdin: bytesOf() };
}

/** Groups the copies of each line that appears in several files. */
export function sharedLines(lines: Line[]): Removal[] {
  const copies = [...groupBy(lines, ({ text }) => text.trimEnd()).values()];
  return copies.filter((same) => same.some(({ file }) => file !== same[0]?.file));
}

export function* blocks(units: Removal[], size: number, step: number): Generator<Removal> {
  for (let at = 0; at < units.length; at += step) yield units.slice(at, at + size).flat();
}

export function* pairs(units: Removal[]): Generator<Removal> {
  for (const [index, first] of units.entries()) {
    for (const second of units.slice(index + 1)) yield [...first, ...second];
  }
}
