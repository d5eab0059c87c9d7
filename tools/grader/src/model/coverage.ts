/** What one run executed of one source file. Each value says whether it ran. */
export interface FileCoverage {
  lines: Map<number, boolean>;
  /** The branches that were taken. Each is its line's number, a space, and the recorder's id for it. */
  branches: Set<string>;
  /** By the line on which each starts. */
  functions: Map<number, { name: string; ran: boolean }>;
}

/** By the files' paths in the submission. */
export type Coverage = Map<string, FileCoverage>;
