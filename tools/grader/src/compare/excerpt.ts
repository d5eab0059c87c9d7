import { cut, decodeOutput } from "@goldleaf/base";
/** No text in a report is longer. */
export const maxExcerpt = 4000;

/** The start of an input or an output, as text. */
export const excerpt = (bytes: Buffer | undefined, length = maxExcerpt): string =>
  bytes === undefined ? "" : cut(decodeOutput(bytes.subarray(0, 4 * length + 4)), length);
