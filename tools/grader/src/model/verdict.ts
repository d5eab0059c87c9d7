import type { LoadedFolder } from "@goldleaf/base";
import type { Outcome } from "@goldleaf/sandbox";
import type { Case, Group } from "./assignment.ts";
import type { Cause, Fault, Status } from "./cause.ts";
import type { CallList } from "./failure.ts";
import type { Visibility } from "./unit-test.ts";

export const hasFailed = ({ status }: { status: Status }): boolean =>
  status !== "passed" && status !== "skipped" && status !== "unmarked";

/** A check that is worth points, and that this machine could not run. */
export const lacksInstrument = (check: {
  status: Status;
  counts: boolean;
  cause?: Cause;
}): boolean => check.counts && check.status === "skipped" && check.cause?.kind === "trouble";

export interface Verdict {
  status: Status;
  cause?: Cause;
  /** The share that a run which has not passed still earns. */
  credit?: number;
  /** The output that differs. */
  output?: string;
  diff?: DiffRow[];
  fault?: Fault;
}

export interface DiffRow {
  /** `missing` is only in the expected output, `extra` only in the actual; a `gap` is left out. */
  kind: "same" | "missing" | "extra" | "gap";
  text: string;
  expectedLine?: number;
  actualLine?: number;
  noNewline?: true;
}

/** One case, run and judged. */
export interface Trial {
  testCase: Case;
  group: Group;
  outcome: Outcome;
  verdict: Verdict;
  /** The key of the instrument that failed it, if the output alone did not. */
  failedBy?: string;
  /** The time that its runs took, not counting waits for a CPU. */
  seconds: number;
}

/** What running a group gives, one for each check. It knows nothing of points. */
export interface CheckResult {
  name: string;
  /** Its share of the group's points, against the weights of the group's other checks. */
  weight: number;
  /** How much of that share it earned, from 0 to 1. */
  credit: number;
  status: Status;
  cause?: Cause;
  /** Set for a check that is hidden though its group need not be. */
  visibility?: Visibility;
  /** The unit test passed, but it has no decoy to confirm that. */
  lacksDecoy?: boolean;
  /** Its findings go to staff first, so students do not see it. */
  isSilent?: boolean;
  /** What a shell line printed. */
  log?: string;
  /** How to run just this check, where its group has no one shell line. */
  repeat?: { line: string; provide?: ProvidedFiles; isSecret: boolean; skipsBuild?: boolean };
  /** The run that failed it, from which the evidence is made. */
  trial?: Trial;
  /** The varied calls that failed it. */
  failedCalls?: CallList;
}

/** Files that are laid over a submission. They have no `dir` if Goldleaf has put them together. */
export type ProvidedFiles = Pick<LoadedFolder, "tree"> & { dir?: string };
