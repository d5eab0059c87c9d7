// Reads an assignment as its instructor keeps it, and describes it as one of ours. The only programs that it
// runs are the builds of a problem package's validators, and `otter assign`.

export { type CourseFlags, isSource, readCourse } from "./course.ts";
export { planFor } from "./importers.ts";
export { leftOut, withChecksSwitchedOff } from "./left-out.ts";
export { ownGraderOf } from "./own-grader.ts";
export type { Course, OwnGrader, Plan, Version } from "./plan.ts";
export { withTestsSwitchedOn } from "./switch-on.ts";
export { looksUnfinished, versionsOf, withSolutionsTests } from "./versions.ts";
export { assignmentOf, type Choices } from "./write.ts";
