// Runs the checks on a program, chooses a repair for a submission, and scores the run.

export { type GradedRun, type GroupRun, type GroupToRun, stoppedRun } from "./graded-run.ts";
export {
  type Grader,
  type GraderPlan,
  type InstructorTools,
  withGrader,
  withInstructorTools,
} from "./grader.ts";
export { missingFiles } from "./missing-files.ts";
export { hasNeverRun } from "./never-ran.ts";
export { prepareGroups, prepareUnseededGroups } from "./prepare-groups.ts";
export { chooseRepair, type Runner } from "./repairs/choose-repair.ts";
export type { Form } from "./repairs/form.ts";
export { type Feedback, type RunFeedback, resultOfRun } from "./result-of-run.ts";
export { type RunPlan, runChecks } from "./run-checks.ts";
export { InstructorFails, readAsSubmission, requireFullMarks } from "./solution.ts";
