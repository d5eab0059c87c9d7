// The plain data that the steps of grading hand on.

export {
  type Assignment,
  type Case,
  type Comparison,
  comparisonFor,
  type GivenLimits,
  type Group,
  groupFor,
  isVaried,
  type Needs,
  needsReview,
  providedFiles,
  type StoredCase,
  shellLinesOf,
} from "./assignment.ts";
export { auditGaps, correctExample } from "./audit.ts";
export { type Bug, idOfBug, mergeBugs, shareFailure, signatureOfCause } from "./bug.ts";
export type {
  BadEnding,
  Cause,
  Fault,
  Frame,
  LineMismatch,
  LookAlike,
  Mismatch,
  NoInputs,
  Status,
} from "./cause.ts";
export { isVariedCause } from "./cause.ts";
export type { Coverage, FileCoverage } from "./coverage.ts";
export { badEnding, describeEnding, lineOf, statusOf } from "./ending.ts";
export {
  type CallList,
  type Failure,
  forReport,
  type InputCase,
  inputCase,
  isStoredCase,
  keyOfFailure,
  type VariedCase,
} from "./failure.ts";
export {
  type Adjustment,
  type LatePolicy,
  type MarkingScheme,
  type Marks,
  marksColumns,
  type SchemeGroup,
} from "./marks.ts";
export {
  type CaseEvidence,
  isRuledOut,
  maxQuestions,
  nearestFirst,
  type Question,
  type QuestionVerdict,
  type SuggestedCase,
} from "./question.ts";
export type {
  BuildFailure,
  Change,
  ChangesAtOnce,
  Check,
  CodeComment,
  CommentPlace,
  Counterexample,
  Doubt,
  Download,
  Evidence,
  GroupScore,
  MissingFile,
  Repeat,
  Report,
  Result,
  Score,
  Suspect,
  Tally,
  Variation,
} from "./report.ts";
export { blankFilesText, hasFullMarks, highestScore } from "./report.ts";
export type { Excerpt, Similarity, SimilarPair, SkippedFile, SkipReason } from "./similarity.ts";
export type { Note, Origin, OtherTime, Person, Submission } from "./submission.ts";
export { keyOf, type ReportedTest, type TestId, type Visibility } from "./unit-test.ts";
export {
  type CheckResult,
  type DiffRow,
  hasFailed,
  lacksInstrument,
  type ProvidedFiles,
  type Trial,
  type Verdict,
} from "./verdict.ts";
export type { Warning } from "./warning.ts";
