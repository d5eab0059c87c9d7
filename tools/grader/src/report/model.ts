// report.json, version 1. Every other format is drawn from this one value. docs/report.md is its
// manual. Fields may be added, but never renamed or removed.

export type Status =
  | "passed"
  | "wrong-output"
  | "crashed"
  | "timed-out"
  | "output-limit"
  | "memory-limit"
  | "memory-error"
  | "leaked"
  | "build-failed"
  | "missing-file"
  | "bad-submission"
  | "skipped"
  | "error";

export interface Report {
  version: 1;
  seed: string;
  isolation: "bubblewrap" | "user" | "none";
  results: Result[];
}

export interface Score {
  /** Null if the grader had trouble of its own, so that the true score is not known. */
  score: number | null;
  maxScore: number;
}

export interface Person {
  name?: string;
  id?: string;
  email?: string;
}

/** What a download says about a submission. */
export interface Origin {
  source?: "gradescope" | "canvas" | "moodle";
  people?: Person[];
  late?: boolean;
  submittedAt?: string;
}

export interface Result extends Score, Origin {
  assignment: string;
  title: string;
  submission: string;
  /** What was repaired or passed over on the way in. */
  notes: string[];
  /** Present if the build failed. With `graded`, it still made the program. */
  build?: { message: string; log: string; graded: boolean; source?: Frame };
  groups: GroupScore[];
  checks: Check[];
}

export interface GroupScore extends Score {
  name: string;
  hidden: boolean;
  hint?: string;
}

export interface Check extends Score {
  group: string;
  name: string;
  hidden: boolean;
  status: Status;
  message: string;
  /** What a `command` group's command printed. */
  log?: string;
  /** The failing run as it happened. */
  evidence?: Evidence;
  /** The smallest input found that fails in the same way. */
  counterexample?: Counterexample;
}

export interface Evidence {
  args: string[];
  files: Record<string, string>;
  stdin: string;
  /** Which output `expected` and `actual` are of: `stdout` or a file's name. */
  output: string;
  expected: string;
  actual: string;
  stderr: string;
  diff?: DiffRow[];
  fault?: Fault;
  /** The golden's path, where the case is a folder of the assignment. */
  golden?: string;
  /** A shell line that repeats the run. */
  command?: string;
}

export interface Counterexample extends Evidence {
  message: string;
  /** How many lines of input there were, and are. */
  shrunk?: { from: number; to: number; stoppedEarly: boolean };
  /** What the assignment's `explain` command printed for this input. */
  explanation?: string;
}

export interface DiffRow {
  /** `missing` is only in the expected output, `extra` only in the actual; a `gap` is left out. */
  kind: "same" | "missing" | "extra" | "gap";
  text: string;
  expectedLine?: number;
  actualLine?: number;
  noNewline?: true;
}

/** What valgrind saw. */
export interface Fault {
  what: string;
  /** In the student's own code, innermost first. */
  frames: Frame[];
  /** More about the memory concerned, such as where it was freed. */
  detail?: { what: string; frames: Frame[] };
}

export interface Frame {
  file: string;
  line: number;
  function?: string;
  /** That line of the source. */
  code?: string;
}

/** The group of the notes on missing files. It is not among a result's `groups`. */
export const filesGroup = "files";

export const hasFailed = ({ status }: Check): boolean =>
  status !== "passed" && status !== "skipped";

/** Starts the one note that the instructor must see: another folder might have been the right one. */
export const ambiguityNote = "Also looks like a submission, and was not graded";
