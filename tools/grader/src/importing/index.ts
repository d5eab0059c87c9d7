// Reads an assignment as its instructor keeps it, and describes it as one of ours. It builds a problem package's
// validators, and runs no other program.

export { type CourseFlags, readCourse } from "./course.ts";
export { planFor } from "./importers.ts";
export type { Course, Plan, Version } from "./plan.ts";
export { looksUnfinished, versionsOf } from "./versions.ts";
export { assignmentOf, type Choices } from "./write.ts";
