// What each command does, with no terminal: it joins the steps of grading in their order.

export { audit, ExampleNotTried } from "./audit.ts";
export { checkSubmission, hasLostPoints } from "./check.ts";
export { gradeClass, type Progress, pageFeedback, prepareClass } from "./class.ts";
export type { GradedVersion, ImportedCourse } from "./import-course.ts";
export { importCourse } from "./import-course.ts";
export { openAssignment } from "./open-assignment.ts";
export { readyToExport } from "./ready-to-export.ts";
export { digestsOf, recordClass } from "./record-class.ts";
export { agrees, type Ruling } from "./referee.ts";
export { passesAll } from "./try-import.ts";
export { verifyAll } from "./verify-all.ts";
export { withoutSimilarity, withSimilarity } from "./with-similarity.ts";
