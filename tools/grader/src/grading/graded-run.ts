// The result of running a program's checks. It holds verdicts, but no points or feedback.
import { type GradedProgram, type PreparedGroup, resultOf } from "#checks";
import { isHidden } from "#disclosure";
import type { BuildFailure, Cause, CheckResult, Group, Status } from "#model";
import { type GroupResults, scoreResults } from "#score";

/** A group that is prepared only when its turn comes. */
export interface DeferredGroup extends Pick<PreparedGroup, "group" | "checks"> {
  prepare(): Promise<PreparedGroup>;
}

export type GroupToRun = PreparedGroup | DeferredGroup;

export interface GradedRun {
  /** Absent if there were no files to make a program of. */
  student?: GradedProgram;
  build?: BuildFailure;
  /** What a build that succeeded has printed. */
  buildWarnings?: string;
  /** Why no group could be run. Every check then has this status and cause. */
  stopped?: { status: Status; cause: Cause };
  groups: GroupRun[];
}

export interface GroupRun extends GroupResults {
  /** Absent if the group was not run. */
  prepared?: PreparedGroup;
  /** The wall-clock time that the group took. */
  seconds?: number;
}

/** Makes the run of a submission for which no group could be run. */
export const stoppedRun = (groups: GroupToRun[], status: Status, cause: Cause): GradedRun => ({
  stopped: { status, cause },
  groups: groups.map((group) => notRun(group, status, cause)),
});

/**
 * Gives every check of a group the same status and cause. A group that is marked by hand is not
 * affected.
 */
export function notRun({ group, checks }: GroupToRun, status: Status, cause: Cause): GroupRun {
  const results = group.source.needs.byHand
    ? [resultOf(group.name, "skipped", { kind: "by-hand" })]
    : checks.map((check) => ({ ...resultOf(check.name, status, cause), ...check }));
  return { group, results };
}

/** A check's result, with what its group adds to it. */
export interface RanCheck extends CheckResult {
  group: Group;
  hidden: boolean;
  /** Failing the check costs points. */
  counts: boolean;
}

export function checksOfRun({ groups }: GradedRun): RanCheck[] {
  const { checks: scores } = scoreResults(groups);
  return groups.flatMap(({ group, results }) =>
    results.map((result) => ({
      ...result,
      group,
      hidden: isHidden(result, group),
      counts: scores.get(result)?.counts === true,
    })),
  );
}

/** The points that a run earns. Null if the grader had trouble with a check that is worth points. */
export const scoreOfRun = ({ groups }: GradedRun): number | null =>
  scoreResults(groups).total.score;
