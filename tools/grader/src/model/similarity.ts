/** How alike the submissions of one class are. Every similarity is from 0 to 1. */
export interface Similarity {
  /** Highest first. */
  pairs: SimilarPair[];
  /** A pair that is less alike than this is not listed. */
  listedFrom: number;
  /** How many more pairs reach `listedFrom` than `pairs` has room for. */
  unlisted: number;
  /** For each submission that was compared, the similarity of its closest match. Lowest first. */
  closest: number[];
  /** Code that this many students or teams have is common, and counts for nothing. */
  commonFrom: number;
  /** Submissions that were not compared, because they hold almost nothing but starter and provided code. */
  tooShort: string[];
  /** Submissions that were not compared, because they hold almost nothing but common code. */
  allCommon: string[];
  skipped: SkippedFile[];
}

export interface SimilarPair {
  submissions: [string, string];
  similarity: number;
  /** For each of the two, the similarity of its closest match apart from this one. */
  nextClosest: [number, number];
  /** The longest matching parts. Pairs far down a long list have none. */
  parts: [Excerpt, Excerpt][];
  partsLeftOut: number;
}

export interface Excerpt {
  path: string;
  firstLine: number;
  lastLine: number;
  /** From `firstLine` on. They stop before `lastLine` if the part is very long. */
  lines: ExcerptLine[];
}

export interface ExcerptLine {
  text: string;
  matches: boolean;
}

export interface SkippedFile {
  submission: string;
  /** A file, or a folder with a slash at its end. */
  path: string;
  reason: SkipReason;
}

export type SkipReason = "library" | "large" | "binary" | "minified" | "over-total" | "unparsed";
