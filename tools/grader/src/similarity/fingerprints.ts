import { WinnowFilter } from "@dodona/dolos-core";
import { isLongNonsense } from "./nonsense.ts";
import { parserFor } from "./parsers.ts";
import type { SourceCode } from "./sources.ts";
import { tokenize } from "./tokens.ts";

/** The hash of some tokens in a row, with the offsets of the first and the last in their file. */
export interface Fingerprint {
  hash: number;
  /** Which function of the file it lies in. */
  run: number;
  /** The place of its first token in that function. */
  start: number;
  from: number;
  to: number;
}

export const tokensInFingerprint = 17;

/** Undefined if the file cannot be parsed. */
export function fingerprintsOf({ path, code }: SourceCode): Fingerprint[] | undefined {
  const parser = parserFor(path);
  if (!parser) return undefined;
  // A window of 1 keeps every fingerprint, because a short program has few of them.
  const filter = new WinnowFilter(tokensInFingerprint, 1);
  try {
    if (isLongNonsense(code, parser)) return undefined;
    return tokenize(code, parser).flatMap(({ tokens, offsets }, run) =>
      filter.fingerprints(tokens).map(({ hash, start, stop }) => ({
        hash,
        run,
        start,
        from: offsets[start] as number,
        to: offsets[stop] as number,
      })),
    );
  } catch (error) {
    // Lezer recovers from any syntax error, but deep nesting can overflow its call stack.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
