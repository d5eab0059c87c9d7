// Sets up everything that grading needs besides a submission. It is checked and made once for a whole
// class.

import { once } from "@goldleaf/base";
import type { Machine } from "@goldleaf/sandbox";
import type { CheckContext } from "#checks";
import { inContainers, withCachedPackages } from "#environment";
import type { Assignment, Group } from "#model";
import { prepareInstructorPrograms } from "./instructor-programs.ts";
import { readAsSubmission } from "./solution.ts";
import {
  prepareStudentPrograms,
  type Requirements,
  type StudentPrograms,
} from "./student-programs.ts";
import { openSandbox } from "./toolchains.ts";

/** The tools that are needed to run the instructor's own programs and to prepare groups. */
export interface InstructorTools extends CheckContext {
  machine: Machine;
  /** The first word of the `reference` command, if no such program exists. */
  missingReference?: string;
  /** Saves the answers of the instructor's programs in the cache, and frees their sandboxes. */
  saveAnswers(): Promise<unknown>;
}

/** The instructor's tools, and a sandbox in which to build and run students' programs. */
export type Grader = InstructorTools & StudentPrograms;

export interface GraderPlan {
  /** The groups that will be graded. The machine is checked for what they need. */
  groups: Group[];
  seed: string;
  required: Requirements;
  /** Where the submissions and the reports lie. No program may read these. */
  privatePaths?: string[];
}

/** These tools cannot run students' code, so they do not include the assignment's solution. */
export async function withInstructorTools<T>(
  assignment: Assignment,
  given: Machine,
  seed: string,
  work: (tools: InstructorTools) => Promise<T>,
): Promise<T> {
  const machine = await withEnvironment(assignment, assignment.groups, given, false);
  const tools = await openInstructorTools(assignment, machine, seed);
  return work(tools).finally(tools.saveAnswers);
}

/** Throws if the machine lacks something that the plan's groups need. */
export async function withGrader<T>(
  assignment: Assignment,
  given: Machine,
  { groups, seed, required, privatePaths = [] }: GraderPlan,
  work: (grader: Grader) => Promise<T>,
): Promise<T> {
  const machine = await withEnvironment(assignment, groups, given, required.sandbox);
  const students = await prepareStudentPrograms(
    assignment,
    groups,
    machine,
    required,
    privatePaths,
  );
  const tools = await openInstructorTools(assignment, machine, seed);
  const solutionFiles = await readAsSubmission(assignment.solution, assignment);
  const solution = solutionFiles && students.programOf(solutionFiles);
  const saveAnswers = () => Promise.all([tools.saveAnswers(), solution?.close()]);
  const reference = tools.reference ?? solution;
  return work({ ...tools, ...students, solution, reference, saveAnswers }).finally(saveAnswers);
}

/**
 * Gives the machine on which the assignment's packages are installed: one that uses containers, or this
 * one with Goldleaf's cache.
 */
async function withEnvironment(
  assignment: Assignment,
  groups: Group[],
  machine: Machine,
  isSandboxRequired: boolean,
): Promise<Machine> {
  const open = once(() => openSandbox(assignment, groups, machine, isSandboxRequired));
  return (
    (await inContainers(assignment, machine, isSandboxRequired)) ??
    withCachedPackages(assignment, machine, open)
  );
}

async function openInstructorTools(
  assignment: Assignment,
  machine: Machine,
  seed: string,
): Promise<InstructorTools> {
  const programs = await prepareInstructorPrograms(assignment, machine);
  return {
    assignment,
    machine,
    seed,
    workers: machine.trusted.workers,
    warn: machine.warn,
    instructor: programs.commands,
    reference: programs.reference,
    missingReference: programs.notFound,
    instruments: new Map(),
    saveAnswers: programs.close,
  };
}
