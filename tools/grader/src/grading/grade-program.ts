// The one path by which a submission, the solution and the reference are graded.
import type { Program } from "../build/program.ts";
import { CaseRunner } from "../checks/case-runner.ts";
import type { GradedProgram, PreparedGroup } from "../checks/kind.ts";
import { requireInstalled } from "../checks/not-installed.ts";
import { resultOf, troubleOf } from "../checks/results.ts";
import { judgeBuild } from "../compare/judge-build.ts";
import type { Cause } from "../model/cause.ts";
import type { Check, Result } from "../model/report.ts";
import type { CheckResult, Status, Trial } from "../model/verdict.ts";
import { type GroupResults, isHidden, scoreResults } from "../score/score.ts";
import { type Behaviour, behaviourOf } from "./bugs/behaviour.ts";
import { addFeedback, type FeedbackPlan } from "./feedback.ts";
import type { Session } from "./session.ts";

/** A result, less what is known of the submission before it is run. */
export type Graded = Pick<
  Result,
  "score" | "maxScore" | "visible" | "groups" | "checks" | "build" | "stopped"
> & { behaviour?: Behaviour };

export interface GradingPlan {
  groups: PreparedGroup[];
  /** Without it, failures get no evidence and no counterexample. */
  feedback?: FeedbackPlan;
  /** Is told how each submission that fails on some input behaves. */
  observe?(submission: string, behaviour: Behaviour): Promise<void>;
}

export async function gradeProgram(
  program: Program,
  session: Session,
  { groups, feedback }: GradingPlan,
  workers: number,
): Promise<Graded> {
  const { assignment } = session;
  const usesBuild = ({ group }: PreparedGroup) => !group.source.needs.buildsItself;
  const built = groups.length === 0 || groups.some(usesBuild) ? await program.build() : undefined;
  const build = built && judgeBuild(built, program.recipe);
  const unbuilt = build?.graded === false ? build.cause : undefined;
  if (unbuilt) {
    requireInstalled(
      built?.outcome?.stdout as Buffer,
      assignment.submission.build ?? "",
      assignment,
    );
    if (groups.every(usesBuild)) return { ...stoppedBy(groups, "build-failed", unbuilt), build };
  }

  const student = { program, cases: new CaseRunner(program, session), workers };
  const ran: GroupResults[] = [];
  for (const one of groups) {
    const results =
      unbuilt && usesBuild(one)
        ? allAs(one, "build-failed", unbuilt)
        : await runGroup(one, student, session);
    ran.push({ group: one.group, results });
  }
  const { graded, checkOf } = scored(ran);
  if (feedback) {
    const domainOf = ({ group }: Trial) => groups.find((one) => one.group === group)?.domain;
    const failures = [...checkOf].flatMap(([{ trial }, check]) =>
      trial ? { check, trial, domain: domainOf(trial) } : [],
    );
    const plan = { ...feedback, groups, buildFailed: build !== undefined };
    const smallest = await addFeedback(failures, student, session, plan);
    if (failures.length > 0) graded.behaviour = behaviourOf(program, failures, smallest);
  }
  return { ...graded, build };
}

/** For a submission of which no group could be run. */
export function stoppedBy(groups: PreparedGroup[], status: Status, cause: Cause): Graded {
  const results = groups.map((one) => ({ group: one.group, results: allAs(one, status, cause) }));
  return { ...scored(results).graded, stopped: { status, cause } };
}

async function runGroup(prepared: PreparedGroup, student: GradedProgram, { instruments }: Session) {
  const reason = prepared.group.instruments
    .map((key) => instruments.get(key)?.unavailable)
    .find(Boolean);
  if (reason) return allAs(prepared, "skipped", { kind: "trouble", reason });
  try {
    return await prepared.run(student);
  } catch (error) {
    const { status, cause } = troubleOf(error);
    return allAs(prepared, status, cause);
  }
}

const allAs = ({ checks }: PreparedGroup, status: Status, cause: Cause): CheckResult[] =>
  checks.map((check) => ({ ...resultOf(check.name, status, cause), ...check }));

function scored(ran: GroupResults[]): { graded: Graded; checkOf: Map<CheckResult, Check> } {
  const { total, visible, groups, checks: scores } = scoreResults(ran);
  const checkOf = new Map<CheckResult, Check>();
  for (const { group, results } of ran) {
    for (const result of results) {
      const { name, status, cause, log, visibility } = result;
      const score = scores.get(result) as Pick<Check, "score" | "maxScore" | "counts">;
      checkOf.set(result, {
        group: group.name,
        name,
        hidden: isHidden(result, group),
        visibility,
        status,
        ...score,
        cause,
        log,
      });
    }
  }
  return { graded: { ...total, visible, groups, checks: [...checkOf.values()] }, checkOf };
}
