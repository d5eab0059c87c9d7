// The --out folder: the stored class, marks.csv, lateness, and publishing.

export { requireSameGroups } from "./add.ts";
export { withAddedSubmissions } from "./added-submissions.ts";
export {
  acceptedFiles,
  filesOfAnswer,
  keyOfNotes,
  openQuestions,
  questionsToKeep,
  verdictOf,
  withAcceptedNotes,
  withVerdicts,
} from "./answers.ts";
export {
  assignMarking,
  entryFor,
  isSameCell,
  revertedCells,
  startOf,
  startsFull,
} from "./assign-marking.ts";
export { assignMarks, handInCell } from "./assign-marks.ts";
export { noteChangedPoints } from "./changed-points.ts";
export { ClassStore, storeName } from "./class-store.ts";
export type { Entered, FinalResult } from "./final-grades.ts";
export { digestOfMarks, finalResults } from "./final-grades.ts";
export { idInVersion1 } from "./format/version-1.ts";
export { keptRoster, lastGradebookIn } from "./kept-roster.ts";
export { withGradebookTimes } from "./known-times.ts";
export { deadlineOf, endOf } from "./lateness.ts";
export type {
  Answer,
  Marking,
  RubricItem,
  Signature,
  StudentMarking,
  WrittenPlace,
} from "./marking-file.ts";
export {
  hasMarks,
  markingName,
  readMarking,
  readMarkingFile,
  writeMarking,
  writtenPlace,
} from "./marking-file.ts";
export { hasJudged, manualGroups, marksIn } from "./marks-cells.ts";
export type { MarksRow } from "./marks-file.ts";
export { MarksFile } from "./marks-file.ts";
export { readMarks, writeMarks } from "./marks-io.ts";
export { withMarksLock } from "./marks-lock.ts";
export { OutFolder } from "./out-folder.ts";
export {
  type Publication,
  type PublishRequest,
  publish,
} from "./publish.ts";
export { requireSameAssignment } from "./same-assignment.ts";
export { classToStore, readEarlierClass } from "./save-class.ts";
export type { Section } from "./source-lines.ts";
export { sectionsOf } from "./source-lines.ts";
export type { PublishOptions, StoredFile } from "./stored-class.ts";
export { gradedGroups, type StoredClass, type StoredResult, schemeOf } from "./stored-class.ts";
export { keysOfResult } from "./whose-row.ts";
export { withoutExcused } from "./without-excused.ts";
