// The one path by which a submission, the solution and the reference are graded.
import type { Program } from "../build/program.ts";
import { CaseRunner } from "../checks/case-runner.ts";
import type { GradedProgram, PreparedGroup } from "../checks/kind.ts";
import { requireInstalled } from "../checks/not-installed.ts";
import { resultOf, troubleOf } from "../checks/results.ts";
import { judgeBuild } from "../compare/judge-build.ts";
import { envToRepeat } from "../languages/languages.ts";
import type { Group } from "../model/assignment.ts";
import type { Cause } from "../model/cause.ts";
import type { Tree } from "../model/files.ts";
import type { Check, Result } from "../model/report.ts";
import type { Origin } from "../model/submission.ts";
import { type CheckResult, hasFailed, type Status, type Trial } from "../model/verdict.ts";
import { type GroupResults, isHidden, scoreResults } from "../score/score.ts";
import { type Behaviour, behaviourOf } from "./bugs/behaviour.ts";
import { Investigation } from "./feedback.ts";
import type { Session } from "./session.ts";
import { repeatBuild, repeatLine, type Setting } from "./try-it/command.ts";
import type { Place } from "./try-it/place.ts";

/** A result, less what is known of the submission before it is run. */
export type Graded = Pick<
  Result,
  "score" | "maxScore" | "visible" | "groups" | "checks" | "build" | "stopped"
> & { behaviour?: Behaviour };

export interface GradingPlan {
  groups: PreparedGroup[];
  /** Without it, failures get no evidence and no counterexample. */
  feedback?: {
    place: Place;
    /** Also look for the faulty line and the smallest input, which takes more runs. */
    investigate: boolean;
  };
  /** Is given the result so far after each group, unless a repair could still change it. */
  onGroup?(soFar: Result): void;
  /** Is told how each submission that fails on some input behaves. */
  observe?(submission: string, behaviour: Behaviour): Promise<void>;
  /** Is given each submission's files, as they came. */
  onLoaded?(submission: string, origin: Origin, files: Tree): void;
}

/** What only a student's program has. */
export interface OfSubmission extends Pick<Setting, "handIn" | "repairs"> {
  onGroup?(soFar: Graded): void;
}

export async function gradeProgram(
  program: Program,
  session: Session,
  { groups, feedback }: GradingPlan,
  workers: number,
  { onGroup, ...origin }: OfSubmission = { repairs: [] },
): Promise<Graded> {
  const { assignment } = session;
  const { recipe } = program;
  const usesBuild = ({ group }: PreparedGroup) => !group.source.needs.buildsItself;
  const built = groups.length === 0 || groups.some(usesBuild) ? await program.build() : undefined;
  const failure = built && judgeBuild(built, recipe);
  const setting: Setting | undefined = feedback && {
    ...{ assignment, place: feedback.place, ...origin },
    env: { ...envToRepeat(recipe.source), ...assignment.env },
    build: recipe.build?.argv.at(-1),
    buildFailed: failure !== undefined,
    run: recipe.run,
  };
  const build = failure && { ...failure, ...(setting && repeatBuild(setting)) };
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
  const ran: Ran[] = [];
  for (const one of groups) {
    const started = performance.now();
    const results =
      unbuilt && usesBuild(one)
        ? allAs(one, "build-failed", unbuilt)
        : await runGroup(one, student, session);
    ran.push({ group: one.group, results, seconds: (performance.now() - started) / 1000 });
    onGroup?.({ ...scored(ran).graded, build });
  }
  const { graded, checkOf } = scored(ran);
  if (setting === undefined) return { ...graded, build };

  for (const { group } of ran) addRepeatOfLine(group, graded.checks, setting);
  const domainOf = ({ group }: Trial) => groups.find((one) => one.group === group)?.domain;
  const failures = [...checkOf].flatMap(([{ trial }, check]) =>
    trial ? { check, trial, domain: domainOf(trial) } : [],
  );
  if (failures.length === 0) return { ...graded, build };
  const investigation = new Investigation(student, session, setting);
  investigation.addEvidence(failures, !feedback?.investigate);
  if (feedback?.investigate) await investigation.investigate(failures, groups);
  return { ...graded, build, behaviour: behaviourOf(program, failures, investigation.smallest) };
}

/** A group with private folders, such as `mutants`, cannot be run without them. */
function addRepeatOfLine({ name, source }: Group, all: Check[], setting: Setting): void {
  const line = source.needs.shellLines?.[source.kind];
  if (line === undefined || source.needs.privateFolders) return;
  const checks = all.filter(({ group }) => group === name);
  const failed = checks.filter((check) => hasFailed(check) && check.status !== "error");
  if (failed.length === 0) return;
  const group = setting.assignment.groups.find((one) => one.name === name) as Group;
  const repeat = repeatLine(
    line,
    group,
    checks.some(({ hidden }) => hidden),
    setting,
  );
  for (const check of failed) Object.assign(check, repeat);
}

/** For a submission of which no group could be run. */
export function stoppedBy(groups: PreparedGroup[], status: Status, cause: Cause): Graded {
  const results = groups.map((one) => ({ group: one.group, results: allAs(one, status, cause) }));
  return { ...scored(results).graded, stopped: { status, cause } };
}

async function runGroup(prepared: PreparedGroup, student: GradedProgram, { instruments }: Session) {
  const asked = prepared.group.instruments.map((key) => instruments.get(key)?.whyUnusable());
  const reason = (await Promise.all(asked)).find(Boolean);
  if (reason) return allAs(prepared, "skipped", { kind: "trouble", reason });
  try {
    return await prepared.run(student);
  } catch (error) {
    const { status, cause } = troubleOf(error);
    return allAs(prepared, status, cause);
  }
}

function allAs({ checks, group }: PreparedGroup, status: Status, cause: Cause): CheckResult[] {
  if (group.source.needs.byHand) return [resultOf(group.name, "skipped", { kind: "by-hand" })];
  return checks.map((check) => ({ ...resultOf(check.name, status, cause), ...check }));
}

type Ran = GroupResults & { seconds?: number };

function scored(ran: Ran[]): { graded: Graded; checkOf: Map<CheckResult, Check> } {
  const { total, visible, groups, checks: scores } = scoreResults(ran);
  const checkOf = new Map<CheckResult, Check>();
  for (const { group, results, seconds = 0 } of ran) {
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
        seconds: seconds / results.length,
      });
    }
  }
  return { graded: { ...total, visible, groups, checks: [...checkOf.values()] }, checkOf };
}
