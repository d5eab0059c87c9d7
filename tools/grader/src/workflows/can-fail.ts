// Checks that the tests can fail. If the starter files or an empty submission pass a group, every
// student gets its points.

import { join } from "node:path";
import { cut, filesOf, MissingTool, shown } from "@goldleaf/base";
import { CaseRunner, type PreparedGroup, troubleOf } from "#checks";
import {
  type Grader,
  type InstructorTools,
  prepareGroups,
  readAsSubmission,
  withGrader,
} from "#grading";
import { languageOf, namesFile } from "#languages";
import type { Assignment, Group } from "#model";

/** A warning for each group that gives full marks without the student's work. */
export async function checksThatCannotFail(
  groups: PreparedGroup[],
  grader: Grader,
): Promise<string[]> {
  const { assignment, sandbox } = grader;
  const guarded = groups.filter(({ group, passesAll }) => group.points > 0 && passesAll);
  if (guarded.length === 0) return [];
  const starter = await readAsSubmission(assignment.starter, assignment);
  const program = grader.programOf(starter ?? new Map());
  // A failed build does not end the trial, since a group's own files may stand in for what is missing.
  const student = { program, cases: new CaseRunner(program, grader), workers: sandbox.workers };
  const warnings: string[] = [];
  try {
    for (const { group, passesAll } of guarded) {
      // A run that the grader cannot make earns nothing, which is all that this check needs to know.
      const hasFullMarks = await passesAll?.(student).catch((error) => void troubleOf(error));
      const who = starter ? "the starter files earn" : "an empty submission earns";
      if (hasFullMarks)
        warnings.push(`group ${group.name}: ${who} full marks; ${likelyCause(group, assignment)}`);
    }
  } finally {
    await program.close();
  }
  return warnings;
}

/**
 * The same guard for `verify` and the exports. An assignment with only a reference can be verified on
 * a machine that lacks the students' compiler. There the guard is left to `grade class`.
 */
export async function warnIfChecksCannotFail(
  all: Group[],
  tools: InstructorTools | Grader,
): Promise<void> {
  const { assignment, machine, seed } = tools;
  const groups = all.filter(
    ({ points, source }) => points > 0 && !source.needs.seed && !source.needs.privateFolders,
  );
  const warn = async (grader: Grader) =>
    (await checksThatCannotFail(await prepareGroups(groups, grader), grader)).forEach(machine.warn);
  if ("programOf" in tools) return warn(tools);
  const plan = { groups, seed, required: { sandbox: false, instruments: false } };
  await withGrader(assignment, machine, plan, warn).catch((error) => {
    if (!(error instanceof MissingTool)) throw error;
  });
}

function likelyCause(group: Group, assignment: Assignment): string {
  const { submission, solution, starter } = assignment;
  const answers = filesOf(solution?.tree ?? new Map());
  const isStudentsToWrite = (path: string) =>
    submission.files.length > 0
      ? submission.files.includes(path)
      : answers.has(path) || path === submission.program || namesFile(submission.run ?? "", path);
  const masking = [submission.provide, group.provide].flatMap((folder) =>
    [...(folder?.tree.keys() ?? [])]
      .filter(isStudentsToWrite)
      .map((path) => shown(join(folder?.dir ?? "", path))),
  );
  if (masking.length > 0)
    return `${cut(masking.join(", "), 200)} is copied over every student's own file, so take the solution out of that folder`;

  const given = filesOf(starter?.tree ?? new Map());
  const isSolution =
    answers.size > 0 &&
    [...answers].every(([path, bytes]) => !languageOf(path) || given.get(path)?.equals(bytes));
  if (starter && isSolution) return `${shown(starter.dir)} holds the solution`;
  if (starter) return "see whether the starter does the work already, or the checks ask too little";
  return group.source.needs.run
    ? "see whether a provided file does the work, or the goldens leave nothing to compare"
    : "see whether a provided file does the work, or the tests never call the student's code";
}
