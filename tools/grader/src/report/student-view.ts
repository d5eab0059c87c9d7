import { isEverReleased } from "#disclosure";
import type { Check, Evidence, GroupScore, Result } from "#model";

/** With `hasMore`, the group has further checks, which are not released yet. */
export type ShownGroup = GroupScore & { hasMore?: boolean };

/** What one student may see of their result. Only `studentView` makes one. */
export interface StudentView extends Result {
  groups: ShownGroup[];
  /** Hidden checks were left out, so the score is not the final one. */
  isPartial: boolean;
  /** Staff have set the score, so it is the final one whatever is hidden. */
  isOverridden: boolean;
  /** The points of the whole assignment. */
  fullScore: number;
}

/** Everything that a student sees comes from this. It leaves out hidden checks until the `release`. */
export function studentView(whole: Result, release: boolean): StudentView {
  const result = withoutSilentChecks(whole);
  const checks = result.checks.filter((check) => (release ? isEverReleased(check) : !check.hidden));
  const { assignment, title, submission, people, notes, missingFiles, build, stopped } = result;
  const isPartial = !release && checks.length < result.checks.length;
  const isOverridden = result.adjustments?.some(({ kind }) => kind === "override") === true;
  const { score, maxScore } = isPartial && !isOverridden ? result.visible : result;
  const countIn = (some: Check[], name: string) =>
    some.filter(({ group }) => group === name).length;
  return {
    assignment,
    title,
    submission,
    people,
    notes,
    missingFiles,
    build,
    stopped: stopped && withoutTrouble(stopped),
    score,
    maxScore,
    visible: result.visible,
    groups: release
      ? result.groups.map((group) => ({
          ...group,
          unshown: countIn(result.checks, group.name) - countIn(checks, group.name) || undefined,
        }))
      : result.groups
          .filter(({ name }) => countIn(checks, name) > 0)
          .map((group) => ({
            ...group,
            ...group.visible,
            hasMore: countIn(result.checks, group.name) > countIn(checks, group.name) || undefined,
          })),
    checks: checks.map((check) => checkForStudent(check, release)),
    isPartial,
    isOverridden,
    fullScore: result.maxScore,
    language: result.language,
    comment: result.comment,
    comments: result.comments,
    excused: result.excused,
    // A deduction stops at a score of 0, so its actual size could reveal the hidden points.
    adjustments: result.adjustments?.map((adjustment) =>
      isPartial ? { ...adjustment, points: adjustment.asked } : adjustment,
    ),
  };
}

function withoutSilentChecks(result: Result): Result {
  const silent = result.checks.filter(({ isSilent }) => isSilent);
  return {
    ...result,
    checks: result.checks.filter((check) => !silent.includes(check)),
    groups: result.groups.filter(({ name }) => !silent.some(({ group }) => group === name)),
  };
}

/** One check as a student may see it, if they may see it at all. */
export function checkForStudent(
  { evidence, counterexample, lacksDecoy: _, ...check }: Check,
  release: boolean,
): Check {
  function cleaned<T extends Evidence>(run: T | undefined): T | undefined {
    // In a dialogue, only the judge gets the case's input and answer, so they may hold a secret.
    const secrets = run?.dialogue &&
      !release && {
        stdin: "",
        explanation: undefined,
        ...(!run.diff && !run.isMissing && { expected: "" }),
      };
    return run && { ...run, golden: undefined, ...secrets };
  }
  return withoutTrouble({
    ...check,
    evidence: cleaned(evidence),
    counterexample: cleaned(counterexample),
  });
}

/** The reason for the grader's own trouble is for staff. It may quote a checker or its answer. */
function withoutTrouble<T extends Pick<Check, "status" | "cause">>(check: T): T {
  const isTrouble = check.status === "error" && check.cause?.kind !== "unexplained";
  return isTrouble || check.cause?.kind === "trouble"
    ? { ...check, cause: { kind: "not-graded" } }
    : check;
}
