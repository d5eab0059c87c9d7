// The solution and the reference take the same steps as a submission, but need no loading or repair.
import type { Program } from "#build";
import { explain, onStudentMachine, type ReproduceTarget } from "#feedback";
import {
  type GroupToRun,
  type InstructorTools,
  requireFullMarks,
  resultOfRun,
  runChecks,
} from "#grading";
import type { correctExample, Result } from "#model";

export async function gradeOwnProgram(
  name: "solution" | "reference" | typeof correctExample,
  program: Program,
  groups: GroupToRun[],
  target: ReproduceTarget,
  tools: InstructorTools,
): Promise<Result> {
  try {
    const run = await runChecks(program, { groups, workers: tools.workers }, tools);
    const feedback = await explain(run, { target, investigate: false }, tools);
    return resultOfRun(name, tools.assignment, run, feedback);
  } finally {
    await program.close();
  }
}

/** Throws if the assignment has a solution, and that loses a point in these groups. */
export async function requireWorkingSolution(groups: GroupToRun[], tools: InstructorTools) {
  if (tools.solution === undefined) return;
  const counted = groups.filter(({ group }) => group.points > 0);
  requireFullMarks(
    await gradeOwnProgram("solution", tools.solution, counted, onStudentMachine, tools),
  );
}
