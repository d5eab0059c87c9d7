import { cut } from "@goldleaf/base";
import type { Excerpt } from "#model";
import type { Fingerprint } from "./fingerprints.ts";
import type { SourceCode } from "./sources.ts";

const maxLines = 60;
const maxLineLength = 240;

/** The lines from the first of `spans` to the last, which must be in order and not empty. */
export function excerptOf({ path, code }: SourceCode, spans: Fingerprint[]): Excerpt {
  const lineAt = (offset = 0) => code.slice(0, offset).split("\n").length;
  const [firstLine, lastLine] = [lineAt(spans[0]?.from), lineAt(spans.at(-1)?.to)];
  let start = code.slice(0, spans[0]?.from).lastIndexOf("\n") + 1;
  const lines = code
    .split("\n")
    .slice(firstLine - 1, Math.min(lastLine, firstLine - 1 + maxLines))
    .map((line) => {
      const end = start + line.length;
      const inside = spans.find(({ from, to }) => from < end && to >= start);
      // On a very long line, what matches may lie past the part that there is room for.
      const hidden = line.length > maxLineLength ? Math.max(0, (inside?.from ?? 0) - start) : 0;
      start = end + 1;
      const text = cut(hidden > 0 ? `…${line.slice(hidden)}` : line, maxLineLength);
      return { text, matches: inside !== undefined };
    });
  return { path, firstLine, lastLine, lines };
}
