/**
 * Normalizes ids and names for matching. Excel drops an id's leading zeros, and Brightspace puts a #
 * before it.
 */
export const handleKey = (handle: string): string =>
  handle
    .trim()
    .toLowerCase()
    .replace(/^#/, "")
    .replace(/^0+(?=\d+$)/, "");

/** A download drops the punctuation that a file's name cannot have. */
export const nameWords = (name: string): string[] =>
  name
    .normalize()
    .toLowerCase()
    .split(/[\s,_]+/)
    .map((word) => word.replace(/[^\p{L}\p{N}\p{M}]/gu, ""))
    .filter(Boolean);
