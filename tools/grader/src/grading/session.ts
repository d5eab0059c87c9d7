// All that grading needs besides a submission. It is checked and made once for a whole class.
import type { CheckContext, PreparedGroup } from "../checks/kind.ts";
import { kindOf } from "../checks/kinds.ts";
import { withWeights } from "../checks/weights.ts";
import { judgeBuild } from "../compare/judge-build.ts";
import type { Assignment, Group } from "../model/assignment.ts";
import type { Machine } from "../model/machine.ts";
import type { Report, Result } from "../model/report.ts";
import { gradeOwnProgram } from "./grade-submission.ts";
import { type InstructorPrograms, prepareInstructorPrograms } from "./instructor-programs.ts";
import { requireFullMarks, solutionSubmission } from "./solution.ts";
import {
  prepareStudentPrograms,
  type Requirements,
  type StudentPrograms,
} from "./student-programs.ts";
import { elsewhere } from "./try-it/elsewhere.ts";

export interface Session extends CheckContext {
  machine: Machine;
  /** The groups that are graded. */
  groups: Group[];
  instructorPrograms: InstructorPrograms;
  /** Absent where only the `reference` command will run. */
  students?: StudentPrograms;
}

export interface SessionPlan {
  groups: Group[];
  seed: string;
  /** What submissions must be graded with. Without it, no submission can be graded. */
  required?: Requirements;
  /** The submissions and the reports: no part of the assignment, and hidden from programs. */
  privatePaths?: string[];
}

export async function withSession<T>(
  assignment: Assignment,
  machine: Machine,
  { groups, seed, required, privatePaths = [] }: SessionPlan,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const students =
    required && (await prepareStudentPrograms(assignment, groups, machine, required, privatePaths));
  const instructorPrograms = await prepareInstructorPrograms(assignment, machine, privatePaths);
  const solution = students && (await solutionProgram(assignment, students));
  try {
    return await work({
      assignment,
      machine,
      groups,
      seed,
      workers: machine.trusted.workers,
      instructorPrograms,
      warn: machine.warn,
      instructor: instructorPrograms.commands,
      reference: instructorPrograms.reference ?? solution,
      solution,
      students,
      instruments: students?.instruments ?? new Map(),
      coverageVariant: students?.coverageVariant,
    });
  } finally {
    await Promise.all([instructorPrograms.close(), solution?.close()]);
  }
}

/** Does each group's work that is the same for every student, such as generating its inputs. */
export async function prepareGroups(session: Session, groups = session.groups) {
  // A solution that does not build would otherwise look like one that refuses every input.
  const { solution, reference } = session;
  const isAsked = groups.some(
    ({ source }) => source.needs.solution || (source.needs.reference && reference === solution),
  );
  if (
    solution &&
    isAsked &&
    judgeBuild(await solution.build(), solution.recipe)?.graded === false
  ) {
    await requireWorkingSolution(session, []);
  }
  const prepared: PreparedGroup[] = [];
  for (const group of groups)
    prepared.push(withWeights(await kindOf(group).prepare(group, session)));
  // Saves their answers now, so that an interrupted class need not make them again.
  await Promise.all([session.instructorPrograms.close(), session.solution?.close()]);
  return prepared;
}

/** Throws if the assignment has a solution, and that loses a point in these groups. */
export async function requireWorkingSolution(session: Session, groups: PreparedGroup[]) {
  if (session.solution === undefined) return;
  const plan = {
    groups: groups.filter(({ group }) => group.points > 0),
    feedback: { place: elsewhere, investigate: false },
  };
  requireFullMarks(await gradeOwnProgram("solution", session.solution, session, plan));
}

export const reportOf = ({ seed, students }: Session, results: Result[]): Report => ({
  seed,
  isolation: students?.sandbox.isolation ?? "none",
  results,
});

async function solutionProgram(assignment: Assignment, students: StudentPrograms) {
  const tree = await solutionSubmission(assignment)?.load([]);
  return tree && students.programOf(tree);
}
