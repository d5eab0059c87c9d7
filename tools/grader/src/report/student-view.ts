import type { Check, Evidence, Result } from "../model/report.ts";

/** What one student may see of their result. Only `studentView` makes one. */
export interface StudentView extends Result {
  /** Hidden checks were left out, so the score is not the final one. */
  isPartial: boolean;
}

/** Everything that a student gets is drawn from this. Until the `release`, hidden checks do not exist. */
export function studentView(result: Result, release: boolean): StudentView {
  const isShown = ({ hidden }: { hidden: boolean }) => release || !hidden;
  const checks = result.checks.filter(isShown);
  const { assignment, title, submission, people, notes, missingFiles, build, stopped } = result;
  const isPartial = checks.length < result.checks.length;
  const { score, maxScore } = isPartial ? result.visible : result;
  return {
    ...{ assignment, title, submission, people, notes, missingFiles, build },
    stopped: stopped && withoutTrouble(stopped),
    ...{ score, maxScore, visible: result.visible },
    groups: result.groups
      .filter(({ name }) => checks.some(({ group }) => group === name))
      .map((group) => (release ? group : { ...group, ...group.visible })),
    checks: checks.map((check) => withoutTrouble(withoutStaffPaths(check))),
    isPartial,
    comment: result.comment,
    // What an adjustment came to depends on the hidden points. What was asked for does not.
    adjustments: result.adjustments?.map((one) =>
      isPartial ? { ...one, points: one.asked } : one,
    ),
  };
}

/** The reason for the grader's own trouble is for staff. It may quote a checker or its answer. */
function withoutTrouble<T extends Pick<Check, "status" | "cause">>(check: T): T {
  return check.status === "error" || check.cause?.kind === "trouble"
    ? { ...check, cause: { kind: "not-graded" } }
    : check;
}

function withoutStaffPaths({ evidence, counterexample, ...check }: Check): Check {
  const cleaned = <T extends Evidence>(run: T | undefined) => run && { ...run, golden: undefined };
  return { ...check, evidence: cleaned(evidence), counterexample: cleaned(counterexample) };
}
