// Writes a report as text, HTML, CSV, JSON and XML.

export { attentionOf } from "./attention.ts";
export { renderAudit } from "./audit.ts";
export { classFiles } from "./class-files.ts";
export { renderClass } from "./class-summary.ts";
export { failureLines, indent, paragraphs, textLines } from "./evidence-text.ts";
export { defuse, renderAnnotations, renderSummary } from "./github.ts";
export { renderFeedback, renderFindings } from "./html/feedback.tsx";
export { pageStyle } from "./html/page.tsx";
export { renderSimilarity } from "./html/similarity.tsx";
export { jsonPieces, type ReportJson } from "./json.ts";
export { junitPieces } from "./junit.ts";
export { csvRows } from "./spreadsheet.ts";
export { checkForStudent, studentView } from "./student-view.ts";
export {
  describeSuggested,
  legalityAdvice,
  nameOfSuggested,
  suggestedFiles,
} from "./suggested-cases.ts";
export { checkInParts, remarkLines, renderCheck, resultLines } from "./terminal.ts";
export { renderVerify } from "./verify-summary.ts";
export { notesOf } from "./what-to-show.ts";
export { adviceOf, adviceOnCheck } from "./wording/advice.ts";
export { adjustmentInBrief } from "./wording/describe-adjustment.ts";
export { headingOf, messageOf } from "./wording/describe-cause.ts";
export {
  answersOf,
  describeQuestion,
  describeRefutation,
  describeWrongSolution,
  inputsOfQuestion,
} from "./wording/describe-question.ts";
export { describeUnearned } from "./wording/describe-unearned.ts";
export { describeFlag, describeWarning } from "./wording/describe-warning.ts";
export { glanceAt } from "./wording/input-text.ts";
export { displayName, distinctNames, labelOf, submissionNames } from "./wording/names.ts";
export { formatScore, isUngraded } from "./wording/scores.ts";
