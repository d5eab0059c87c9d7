// Chooses the files of a submission that are worth comparing, and reads them.

import { compareNames, type Files, isLitter } from "@goldleaf/base";
import { codeOf, languageOf } from "#languages";
import type { SkipReason } from "#model";
import { libraryFinder } from "./libraries.ts";
import { parserFor } from "./parsers.ts";

export interface SourceCode {
  path: string;
  code: string;
}

const maxFileBytes = 128 * 1024;
const maxTotalBytes = 512 * 1024;

export function chooseSources(files: Files, isGiven: (bytes: Buffer) => boolean) {
  const libraryOf = libraryFinder([...files.keys()]);
  const sources: SourceCode[] = [];
  const skipped = new Map<string, SkipReason>();
  let total = 0;
  // The smallest go first, so that a few large files cannot crowd out all the others.
  const candidates = [...files]
    .filter(([path]) => parserFor(path) && !path.split("/").some(isLitter))
    // Most of a notebook's size is its outputs, which are not compared.
    .map(([path, given]): [string, Buffer, Buffer] => [
      path,
      languageOf(path)?.codeIn ? Buffer.from(codeOf(path, given)) : given,
      given,
    ])
    .sort(([a, x], [b, y]) => x.length - y.length || compareNames(a, b));
  for (const [path, bytes, given] of candidates) {
    const library = libraryOf(path);
    if (library) skipped.set(library, "library");
    else if (isGiven(given)) continue;
    else if (bytes.length > maxFileBytes) skipped.set(path, "large");
    else if (total + bytes.length > maxTotalBytes) skipped.set(path, "over-total");
    else {
      const source = readSource(path, given);
      if (source.code.includes("\0")) skipped.set(path, "binary");
      else if (isMinified(source.code)) skipped.set(path, "minified");
      else {
        sources.push(source);
        total += bytes.length;
      }
    }
  }
  return { sources, skipped };
}

export const readSource = (path: string, bytes: Buffer): SourceCode => ({
  path,
  code: codeOf(path, bytes).replace(/\r\n?/g, "\n"),
});

/** A short program on one line is still compared, or joining its lines would hide a copy. */
const isMinified = (code: string): boolean =>
  code.length > 32 * 1024 && code.length / code.split("\n").length > 500;
