// Runs the checks. Submissions, the solution and the reference all go through this code.

import type { Program } from "#build";
import {
  CaseRunner,
  type CheckContext,
  type GradedProgram,
  type PreparedGroup,
  requireInstalled,
  troubleOf,
} from "#checks";
import { judgeBuild } from "#compare";
import { searchable } from "#languages";
import type { BuildFailure } from "#model";
import {
  type GradedRun,
  type GroupRun,
  type GroupToRun,
  notRun,
  stoppedRun,
} from "./graded-run.ts";
import { requireIPythonForSubmission } from "./notebooks.ts";

export interface RunPlan {
  groups: GroupToRun[];
  /** How many of the program's runs may go on at once. */
  workers: number;
  /** Called after each group, with the run so far. */
  onGroup?(soFar: GradedRun): void;
}

/**
 * Builds the program, and runs each group on it. The grader's own trouble becomes a status, so this
 * throws only if a deferred group cannot be prepared. The caller closes the program.
 */
export async function runChecks(
  program: Program,
  { groups, workers, onGroup }: RunPlan,
  context: CheckContext,
): Promise<GradedRun> {
  const usesBuild = ({ group }: GroupToRun) => !group.source.needs.buildsItself;
  let build: BuildFailure | undefined;
  try {
    await requireIPythonForSubmission(program.recipe.source, context);
    if (groups.length === 0 || groups.some(usesBuild))
      build = await buildFailureOf(program, context);
  } catch (error) {
    const { status, cause } = troubleOf(error);
    return stoppedRun(groups, status, cause);
  }

  const student = { program, cases: new CaseRunner(program, context), workers };
  const unbuilt = build?.graded === false ? build.cause : undefined;
  if (unbuilt && groups.every(usesBuild))
    return { ...stoppedRun(groups, "build-failed", unbuilt), student, build };

  const ran: GroupRun[] = [];
  for (const toRun of groups) {
    if (unbuilt && usesBuild(toRun)) ran.push(notRun(toRun, "build-failed", unbuilt));
    else
      ran.push(
        await runGroup("prepare" in toRun ? await toRun.prepare() : toRun, student, context),
      );
    onGroup?.({ student, build, groups: [...ran] });
  }
  const built = !build && groups.some(usesBuild) ? await program.build() : undefined;
  return {
    student,
    build,
    buildWarnings: built?.outcome && searchable(built.outcome.stdout),
    groups: ran,
  };
}

/** Throws if the build failed because a tool is missing, which is not the student's fault. */
async function buildFailureOf(program: Program, { assignment }: CheckContext) {
  const built = await program.build();
  const failure = judgeBuild(built, program.recipe);
  if (failure?.graded === false)
    requireInstalled(
      built.outcome?.stdout as Buffer,
      assignment.submission.build ?? "",
      assignment,
    );
  return failure;
}

async function runGroup(
  prepared: PreparedGroup,
  student: GradedProgram,
  { instruments }: CheckContext,
): Promise<GroupRun> {
  const { group } = prepared;
  const started = performance.now();
  try {
    const asked = group.instruments.map((key) => instruments.get(key)?.whyUnusable());
    const reason = (await Promise.all(asked)).find(Boolean);
    if (reason) return notRun(prepared, "skipped", { kind: "trouble", reason });
    const results = await prepared.run(student);
    return { group, prepared, results, seconds: (performance.now() - started) / 1000 };
  } catch (error) {
    const { status, cause } = troubleOf(error);
    return notRun(prepared, status, cause);
  }
}
