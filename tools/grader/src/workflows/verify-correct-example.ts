// An assignment with a `reference` and no `solution` may still keep a model answer in examples/correct.
// `grade verify` runs it on the cases, so that it does not fall behind when the goldens change.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { MissingTool, readTree } from "@goldleaf/base";
import { onThisMachine } from "#feedback";
import { type InstructorTools, withGrader } from "#grading";
import { correctExample, type Group, type Result } from "#model";
import { gradeOwnProgram } from "./grade-own-program.ts";
import { hasGoldens, nothingRequired, prepareWithoutMemoryChecks } from "./verify.ts";

/** Returns no result if there is no such example, or if this machine cannot build it. */
export async function verifyCorrectExample(
  { assignment, machine, seed }: InstructorTools,
  all: Group[],
): Promise<Result[]> {
  const dir = join(assignment.dir, correctExample);
  const groups = all.filter(hasGoldens);
  if (assignment.solution || groups.length === 0 || !existsSync(dir)) return [];

  const withExample = { ...assignment, solution: { dir, tree: readTree(dir) } };
  const plan = { groups, seed, required: nothingRequired };
  try {
    return await withGrader(withExample, machine, plan, async (grader) => {
      if (grader.solution === undefined) return [];
      const prepared = await prepareWithoutMemoryChecks(groups, grader);
      const target = onThisMachine(machine.cache.folder, { folder: dir });
      return [await gradeOwnProgram(correctExample, grader.solution, prepared, target, grader)];
    });
  } catch (error) {
    if (!(error instanceof MissingTool)) throw error;
    machine.warn(`${correctExample} was not checked, because ${error.message}`);
    return [];
  }
}
