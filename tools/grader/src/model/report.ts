// The report that grading returns. Every format, including report.json, is written from it.
// A stored class holds these values as they are, so `results/format/` describes them too.

import type { Input } from "@goldleaf/inputs";
import type { Isolation, Turn } from "@goldleaf/sandbox";
import type { Bug } from "./bug.ts";
import type { Cause, Fault, Frame, NoInputs, Status } from "./cause.ts";
import type { VariedCase } from "./failure.ts";
import type { Adjustment } from "./marks.ts";
import type { Question, SuggestedCase } from "./question.ts";
import type { Note, Origin } from "./submission.ts";
import type { Visibility } from "./unit-test.ts";
import type { DiffRow } from "./verdict.ts";
import type { Warning } from "./warning.ts";

export interface Report {
  seed: string;
  isolation: Isolation;
  results: Result[];
  /** In a class: what staff should know about the assignment, or about the class as a whole. */
  warnings?: string[];
  /** Under `audit`: the correct example and the `noted-` ones, graded on only the groups with no points. */
  noted?: Result[];
  /** After a regrade: whose score is not what it was. */
  changes?: Change[];
  /** The scores that have changed since the class was last published with --release. */
  changesSinceRelease?: Change[];
  /** Every change to a published score, the oldest first. */
  history?: ChangesAtOnce[];
  /** Those in the gradebook who submitted nothing. */
  absent?: string[];
  /** By submission, the logins and addresses that the gradebook has for its authors. */
  handles?: Map<string, string[]>;
  /** With --similarity: alike pairs, the most alike first. */
  similar?: { submissions: [string, string]; similarity: number }[];
  /** Under `verify`: what Goldleaf chose for each assignment that names a language or a framework. */
  chosen?: { assignment: string; what: string; value: string }[];
  /** Under `verify`: what each `vary` group made of its cases. */
  varied?: Variation[];
  /** In a class, the largest first. */
  bugs?: Bug[];
  /** The fewest cases that catch every student whom only `vary` caught. */
  suggested?: SuggestedCase[];
  /** For staff only. A stored class also keeps the questions that staff have answered. */
  questions?: Question[];
  /** Varied inputs on which most of those who pass every case differ from the solution. */
  doubts?: Doubt[];
  /** In a class: every stored case's input, since not every failure has evidence. */
  caseInputs?: { group: string; name: string; input: Input }[];
}

export interface Change {
  submission: string;
  /** Undefined where the run had no such submission. While marks are awaited, the automatic score. */
  before?: number | null;
  after?: number | null;
  why: string;
}

/** What one publishing changed. */
export interface ChangesAtOnce {
  /** In ISO 8601. An earlier release kept no time. */
  at?: string;
  changes: Change[];
}

export interface Variation {
  assignment: string;
  group: string;
  /** How many cases it started from, and how many inputs came of them. */
  cases: number;
  inputs: number;
  /** How many more the validator refused, or the solution gave no clean answer to. */
  dropped: number;
  hasValidator: boolean;
  /** It varies the calls that unit tests make. */
  isOfCalls?: boolean;
  /** What the cases have in common, in plain words. */
  rules: string[];
  whyNone?: NoInputs;
}

export interface Doubt {
  failure: VariedCase;
  differing: number;
  passing: number;
}

export interface Score {
  /** Null while the true score is not known: the grader had trouble, or a person's mark is missing. */
  score: number | null;
  maxScore: number;
  /** The points that can be earned on top of `maxScore`. */
  bonus?: number;
}

/** The highest score that can be earned, with any bonus. */
export const highestScore = ({ maxScore, bonus = 0 }: Score): number =>
  Math.round((maxScore + bonus) * 100) / 100;

export const hasFullMarks = ({ score, maxScore }: Score): boolean =>
  score !== null && score >= maxScore;

export interface Result extends Score, Origin {
  assignment: string;
  title: string;
  submission: string;
  /** The score on the checks that are not hidden. */
  visible: Score;
  /** In a class: the score before marks, lateness and adjustments. */
  automatic?: Score;
  adjustments?: Adjustment[];
  comment?: string;
  /** Staff's comments on the code. */
  comments?: CodeComment[];
  /** It has no score, and is in no statistic. */
  excused?: boolean;
  /** Why staff should look at its marks or its time. The student never sees these. */
  warnings?: Warning[];
  /** The name of the language that it is written in, for advice. */
  language?: string;
  /** More is graded than these checks, so the score is not the final one. */
  isPartial?: boolean;
  /** A digest of the files that were submitted. */
  handIn?: string;
  /** It earned nothing because its files are absent or unreadable, and not for what a program did. */
  nothingToGrade?: boolean;
  /** It holds the student's own work, and none of that was built, loaded or started. */
  neverRan?: boolean;
  notes: Note[];
  missingFiles: MissingFile[];
  build?: BuildFailure;
  /** Why no group could be run. Every check then has this status and cause. */
  stopped?: { status: Status; cause: Cause };
  /** Under `verify`: every output was compared byte for byte. */
  isExact?: boolean;
  groups: GroupScore[];
  checks: Check[];
}

export interface CodeComment {
  text: string;
  /** Absent for a comment on the work as a whole. */
  place?: CommentPlace;
}

export interface CommentPlace extends Pick<Frame, "file" | "cell" | "line"> {
  /** The line, with a few before and after it. */
  excerpt: { firstLine: number; lines: string[] };
  /** The comment was written on an earlier submission, and its lines are not found in this one. */
  isEarlier?: boolean;
}

/** One of `submission.files` that was not submitted. It costs no points itself. */
export interface MissingFile {
  name: string;
  /** A file whose name differs only in letter case. */
  lookAlike?: string;
  /** The build or the program complained of it. */
  isBlamed: boolean;
}

/** How the student can make a failure happen again. Empty if it needs what they may not have. */
export interface Repeat {
  /** A shell line. */
  command?: string;
  /** The files that it needs in the student's folder. */
  downloads?: Download[];
}

export interface Download {
  /** It starts with a digest of the bytes. */
  name: string;
  bytes: Buffer;
}

export interface BuildFailure extends Repeat {
  cause: Cause;
  log: string;
  /** It still made the program, so that was graded. */
  graded: boolean;
  /** The first error's place in the student's files. */
  source?: Frame;
}

export interface GroupScore extends Score {
  name: string;
  hidden: boolean;
  hint?: string;
  /** The score on its checks that are not hidden. */
  visible: Score;
  /** In a student's view: the number of its tests that count toward the score, but are never shown. */
  unshown?: number;
  /** In a `manual` group: the items of the rubric that gave its mark, and what they start from. */
  rubric?: { from: number; items: { text: string; points: number }[] };
}

export interface Check extends Score, Repeat {
  group: string;
  name: string;
  hidden: boolean;
  /** When Gradescope shows it, if its own tests say. */
  visibility?: Visibility;
  /** Failing it costs points. A check that does not count is a note. */
  counts: boolean;
  status: Status;
  cause?: Cause;
  /** The unit test passed, but it has no decoy to confirm that. Only staff may know this. */
  lacksDecoy?: boolean;
  /** Students do not see this check. Its findings go to staff first, so a pass would mean nothing. */
  isSilent?: boolean;
  /** An equal share of the time that its group took, by the clock. */
  seconds?: number;
  /** What a shell line printed. */
  log?: string;
  /** The failing run as it happened. */
  evidence?: Evidence;
  /** The smallest input found that fails in the same way. */
  counterexample?: Counterexample;
  suspects?: Suspect[];
}

/** A line that sets the failing runs apart from the passing ones. */
export interface Suspect extends Frame {
  /** One of the line's branches sets the runs apart, rather than the line as a whole. */
  isBranch: boolean;
  failing: Tally;
  passing: Tally;
}

/** Out of `of` runs, a line or a branch was executed in `ran`. */
export interface Tally {
  ran: number;
  of: number;
}

export interface Evidence extends Repeat {
  args: string[];
  files: Record<string, string>;
  stdin: string;
  /** The case's own shell line. */
  run?: string;
  /** `contains` or `pattern`, where `expected` is something to look for in the output. */
  sought?: string;
  /** Which output `expected` and `actual` are of: `stdout`, `stderr` or a file's name. */
  output: string;
  expected: string;
  actual: string;
  stderr: string;
  diff?: DiffRow[];
  fault?: Fault;
  /** Under `interact`: who said what. */
  dialogue?: Turn[];
  /** The golden's path, where the case is a folder of the assignment. */
  golden?: string;
  /** `diff` compares only some parts of the output, such as the matches of a pattern. */
  isPartlyCompared?: boolean;
  /** The program did not write `output` at all. */
  isMissing?: boolean;
  /** This is the smallest failure of its status in its group, so it is the one to show in full. */
  isSmallest?: boolean;
}

export interface Counterexample extends Evidence {
  cause?: Cause;
  /** The number of input lines before and after shrinking. `simplified` is set if a value changed too. */
  shrunk?: { from: number; to: number; stoppedEarly: boolean; simplified?: true };
  /** What the assignment's `explain` command printed for this input. */
  explanation?: string;
}

/** The note of a submission whose files hold only white space. */
export const blankFilesText = "Every file of this submission is empty";
