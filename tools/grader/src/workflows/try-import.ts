// Grades one version of the code with an assignment that has not been written to its place yet.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { GraderError, realPath, shown, writeFolder } from "@goldleaf/base";
import type { Machine } from "@goldleaf/sandbox";
import { needsSolution } from "#assignment";
import type { PreparedGroup } from "#checks";
import { onStudentMachine } from "#feedback";
import {
  type Grader,
  InstructorFails,
  prepareGroups,
  readAsSubmission,
  withGrader,
} from "#grading";
import { assignmentOf, type Choices, type Plan, type Version } from "#importing";
import { highestScore, isVaried, type Result } from "#model";
import { twoDecimals } from "#score";
import { gradeOwnProgram } from "./grade-own-program.ts";
import { openAssignment } from "./open-assignment.ts";

export interface ImportTrial {
  result?: Result;
  /** Why there is no result. */
  trouble?: string;
  /** The total weight of each group's tests. */
  weights?: Map<string, number>;
  /** New inputs or calls can be made from the cases or the tests. */
  canVary?: boolean;
}

export const passesAll = ({ result }: ImportTrial): boolean =>
  result !== undefined && !result.stopped && result.score === highestScore(result);

/** Grades `version` with the assignment that `choices` would make. Without a version, that is only loaded. */
export function tryImport(
  plan: Plan,
  choices: Choices,
  version: Version | undefined,
  dir: string,
  machine: Machine,
): Promise<ImportTrial> {
  async function grade(grader: Grader, prepared: PreparedGroup[]) {
    const { assignment } = grader;
    const files = await readAsSubmission(
      { dir: assignment.dir, tree: version?.tree ?? new Map() },
      assignment,
    );
    const counted = prepared.filter(({ group }) => !isVaried(group));
    const program = grader.programOf(files ?? new Map());
    return {
      result: await gradeOwnProgram("solution", program, counted, onStudentMachine, grader),
      weights: new Map(
        counted.map(({ group, checks }) => [
          group.name,
          twoDecimals(checks.reduce((sum, { weight }) => sum + weight, 0)),
        ]),
      ),
      canVary: prepared.some(({ variation }) => variation && !variation.whyNone),
    };
  }
  return withTrialGrader({ plan, choices, dir }, machine, version && grade);
}

interface Draft {
  plan: Plan;
  choices: Choices;
  /** Where the assignment will be written, which gives it its name. */
  dir: string;
  needsSandbox?: boolean;
}

/**
 * Calls `work` with those of the draft's groups that can be graded. A fault of the assignment is returned
 * rather than thrown.
 */
export async function withTrialGrader(
  { plan, choices, dir, needsSandbox = false }: Draft,
  machine: Machine,
  work?: (grader: Grader, prepared: PreparedGroup[]) => Promise<ImportTrial>,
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
    if (work === undefined) return {};
    const groups = assignment.groups.filter(
      (group) => !(isWaiting && needsSolution(group, assignment)),
    );
    const required = { sandbox: needsSandbox, instruments: false };
    return await withGrader(
      assignment,
      machine,
      { groups, seed: "public", required },
      async (grader) => work(grader, await prepareGroups(groups, grader)),
    );
  } catch (error) {
    machine.signal.throwIfAborted();
    if (error instanceof InstructorFails) return { result: error.result };
    if (!(error instanceof GraderError)) throw error;
    return { trouble: error.message.replaceAll(shown(copy), dir).replaceAll(copy, dir) };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
