// Grades the code of an import, in a scratch folder and in the students' sandbox.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { GraderError, realPath, shown, writeFolder } from "@goldleaf/base";
import type { Machine } from "@goldleaf/sandbox";
import { needsSolution } from "#assignment";
import { onStudentMachine } from "#feedback";
import { InstructorFails, prepareGroups, readAsHandIn, withGrader } from "#grading";
import { assignmentOf, type Choices, type Plan, type Version } from "#importing";
import { highestScore, isVaried, type Result } from "#model";
import { twoDecimals } from "#score";
import { gradeOwnProgram } from "./grade-own-program.ts";
import { openAssignment } from "./open-assignment.ts";

export interface ImportTrial {
  result?: Result;
  /** Why there is no result. */
  trouble?: string;
  /** By group, what its tests weigh together. */
  weights?: Map<string, number>;
  /** New inputs can be made from the cases. */
  canVary?: boolean;
}

export const passesAll = ({ result }: ImportTrial): boolean =>
  result !== undefined && !result.stopped && result.score === highestScore(result);

/** Grades `version` with the assignment that `choices` would make. Without a version, that is only loaded. */
export async function tryImport(
  plan: Plan,
  choices: Choices,
  version: Version | undefined,
  dir: string,
  machine: Machine,
): Promise<ImportTrial> {
  const scratch = realPath(mkdtempSync(join(tmpdir(), "goldleaf-import-")));
  const copy = join(scratch, basename(resolve(dir)));
  try {
    writeFolder(copy, assignmentOf(plan, choices));
    const isWaiting = choices.solution === undefined;
    const names = plan.groups
      .filter(({ keys }) => !(isWaiting && keys.tests))
      .map(({ keys }) => keys.name);
    if (names.length === 0) return {};
    const assignment = openAssignment(copy, isWaiting ? names : []);
    if (version === undefined) return {};
    const groups = assignment.groups.filter(
      (group) => !(isWaiting && needsSolution(group, assignment)),
    );
    const graderPlan = { groups, seed: "public", required: { sandbox: false, instruments: false } };
    return await withGrader(assignment, machine, graderPlan, async (grader) => {
      const prepared = await prepareGroups(groups, grader);
      const files = await readAsHandIn({ dir: copy, tree: version.tree }, assignment);
      const counted = prepared.filter(({ group }) => !isVaried(group));
      return {
        result: await gradeOwnProgram(
          "solution",
          grader.programOf(files ?? new Map()),
          counted,
          onStudentMachine,
          grader,
        ),
        weights: new Map(
          counted.map(({ group, checks }) => [
            group.name,
            twoDecimals(checks.reduce((sum, { weight }) => sum + weight, 0)),
          ]),
        ),
        canVary: prepared.some(({ variation }) => variation && !variation.whyNone),
      };
    });
  } catch (error) {
    machine.signal.throwIfAborted();
    if (error instanceof InstructorFails) return { result: error.result };
    if (!(error instanceof GraderError)) throw error;
    return { trouble: error.message.replaceAll(shown(copy), dir).replaceAll(copy, dir) };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
