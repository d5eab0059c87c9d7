/** What one run executed of one source file. Each value says whether it ran. */
export interface FileCoverage {
  lines: Map<number, boolean>;
  /** The ways out of a line that were taken, as "LINE WAY". */
  branches: Set<string>;
  /** By the line on which each starts. */
  functions: Map<number, { name: string; ran: boolean }>;
}

/** By the files' paths in the submission. */
export type Coverage = Map<string, FileCoverage>;
