// Decides which form of a submission is graded. It first runs as it was submitted. If a check fails,
// repaired forms are tried, and one of them counts only if it does better.

import { digest, type Tree } from "@goldleaf/base";
import { straySources } from "#intake";
import type { Assignment } from "#model";
import { type GradedRun, scoreOfRun } from "../graded-run.ts";
import { absentFiles } from "./candidates.ts";
import { cleanSources } from "./clean-sources.ts";
import type { Attempt, Form } from "./form.ts";
import { notesOnCommands, type Repair, repairPlans, withOwnCommands } from "./repairs.ts";
import type { RepairTools } from "./student-project.ts";
import { hasCrashed, hasFailures, hasTroubleStarting, progressOf } from "./symptoms.ts";
import { warningsAbout } from "./warnings.ts";

export interface Runner extends Pick<RepairTools, "ask"> {
  /** Runs the checks on a form. `isFinal` says whether the run so far will be the one that counts. */
  run(form: Form, isFinal: (soFar: GradedRun) => boolean): Promise<GradedRun>;
}

/** Returns the attempt that counts. */
export async function chooseRepair(
  given: Tree,
  assignment: Assignment,
  runner: Runner,
): Promise<Attempt> {
  const tools = { assignment, ask: runner.ask };
  const cleaned = cleanSources(given, assignment);
  const hasOneForm =
    cleaned.notes.length === 0 &&
    absentFiles(given, assignment).every(({ match }) => match === undefined) &&
    straySources(given, assignment).length === 0;
  const runs = new Map<string, GradedRun>();
  async function attempt(form: Form): Promise<Attempt> {
    const key = digest(form.tree, form.places ?? [], form.commands ?? []);
    const isFinal = (soFar: GradedRun) =>
      hasOneForm && runs.size === 0 && !hasTroubleStarting(soFar) && !hasCrashed(soFar);
    if (!runs.has(key)) runs.set(key, await runner.run(form, isFinal));
    return { ...form, run: runs.get(key) as GradedRun };
  }

  let best = await attempt({ tree: given, notes: [] });
  const consider = (other: Attempt) => {
    if (compare(other, best, assignment) > 0) best = other;
    return other;
  };
  // A repair that changes nothing by itself may be needed along with a later one, so a repair is
  // dropped only if it makes the result worse.
  const orBefore = (after: Attempt, before: Attempt) =>
    compare(after, before, assignment) >= 0 ? after : before;
  async function apply(repair: Repair, before: Attempt): Promise<Attempt> {
    const form = hasFailures(before.run) && (await repair(before, tools));
    return form
      ? orBefore(consider(await attempt(await withOwnCommands(form, tools))), before)
      : before;
  }

  const asCame = best;
  const isUnclean = hasFailures(asCame.run) && cleaned.notes.length > 0;
  const start = isUnclean ? orBefore(consider(await attempt(cleaned)), asCame) : asCame;
  for (const plan of hasFailures(start.run) ? repairPlans(start, assignment) : []) {
    let current = start;
    for (const repair of plan) current = await apply(repair, current);
    if (!hasFailures(best.run)) break;
  }
  return {
    ...best,
    notes: [...best.notes, ...notesOnCommands(best), ...warningsAbout(best, given, assignment)],
  };
}

/**
 * Returns a positive number if `after` is better. At equal scores the run that got further wins,
 * because the student learns more from it.
 */
function compare(after: Attempt, before: Attempt, assignment: Assignment): number {
  const [is, was] = [scoreOfRun(after.run), scoreOfRun(before.run)];
  const further = progressOf(after, assignment) - progressOf(before, assignment);
  if (is !== null && was !== null) return is - was || further;
  // A null score means that the grader had trouble. A student must not keep a zero because of that, nor
  // lose the blank score that alerts staff.
  if (is === null) return was === 0 && further >= 0 ? 1 : was === null ? further : -1;
  return hasFailures(after.run) ? Math.min(further, 1) - 0.5 : 1;
}
