// Whose score differs from the last run's, and why.

import { count, groupBy } from "@goldleaf/base";
import { personKey, studentKeys } from "#intake";
import type { Change } from "#model";
import { labelOf } from "#report";
import { sameStudentIn } from "./same-student.ts";
import type { PublishedResult } from "./stored-class.ts";

const maxNamed = 3;

/** The results of the last run whose students are all missing from this one. */
export function droppedFrom(
  earlier: PublishedResult[],
  results: PublishedResult[],
): PublishedResult[] {
  const now = sameStudentIn(results);
  return earlier.filter((old) => now(old).length === 0);
}

/** The names of partners in the last run whose submission goes on without them. */
export function droppedPartners(earlier: PublishedResult[], results: PublishedResult[]): string[] {
  const now = sameStudentIn(results);
  const present = new Set(results.flatMap((result) => studentKeys(result, result.submission)));
  return earlier
    .filter((old) => (old.people?.length ?? 0) > 1 && now(old).length > 0)
    .flatMap((old) =>
      (old.people ?? []).filter((person) => !present.has(personKey(old, person) ?? "")),
    )
    .flatMap(({ name, email, id }) => name ?? email ?? id ?? []);
}

export function changesOf(earlier: PublishedResult[], results: PublishedResult[]): Change[] {
  const before = sameStudentIn(earlier);
  const changed = results.flatMap((result): Change[] => {
    const { submission, score: after } = result;
    const [old] = before(result);
    if (old === undefined) return [{ submission, after, why: "not in the last run" }];
    const isExcuseNew = !old.excused !== !result.excused;
    const isAutomatic = old.score === null && after === null && !result.excused && !isExcuseNew;
    const scoreOf = (published: PublishedResult) =>
      isAutomatic ? published.automatic?.score : published.score;
    const [was, is] = [scoreOf(old), scoreOf(result)];
    if ((was === is && !isExcuseNew) || was === undefined) return [];
    const why = [...(isAutomatic ? ["before marks"] : []), ...reasons(old, result)].join("; ");
    return [{ submission, before: was, after: is, why }];
  });
  const dropped = droppedFrom(earlier, results).map(({ submission, score }) => ({
    submission,
    before: score,
    why: "not in this download",
  }));
  return [...changed, ...dropped];
}

function reasons(old: PublishedResult, result: PublishedResult): string[] {
  const isNew =
    old.handIn && result.handIn
      ? old.handIn !== result.handIn
      : old.submission !== result.submission;
  const shown = (score?: number | null) => (score === undefined ? "none" : (score ?? "blank"));
  const names = new Set([...old.groups, ...result.groups].map(({ name }) => name));
  const groups = [...names].flatMap((name) => {
    const [was, is] = [old, result].map(
      (published) => published.groups.find((group) => group.name === name)?.score,
    );
    return was === is || ((was ?? is) === 0 && (was === undefined || is === undefined))
      ? []
      : `${name} ${shown(was)} to ${shown(is)}${turned(old, result, name)}`;
  });
  const adjustments = (["late", "adjust", "override"] as const).flatMap((kind) => {
    const [was, is] = [old, result].map((published) =>
      published.adjustments?.find((each) => each.kind === kind),
    );
    if (kind === "override")
      return is ? `override set to ${is.asked}` : was ? "override removed" : [];
    return (was?.points ?? 0) === (is?.points ?? 0)
      ? []
      : `${kind} ${was?.points ?? 0} to ${is?.points ?? 0}`;
  });
  const excused =
    !old.excused === !result.excused ? [] : [result.excused ? "excused" : "no longer excused"];
  return [...(isNew ? ["a new submission"] : []), ...excused, ...groups, ...adjustments];
}

/** The checks of a group that pass now, those that no longer do, and those that are new. */
function turned(old: PublishedResult, result: PublishedResult, group: string): string {
  const passedBefore = new Map(
    old.checks.map((check) => [labelOf(check), check.status === "passed"]),
  );
  const checks = result.checks.filter((check) => check.group === group && check.name !== group);
  const turnOf = (check: PublishedResult["checks"][number]) => {
    const [passed, passes] = [passedBefore.get(labelOf(check)), check.status === "passed"];
    if (passed === passes) return "";
    return `${passed === undefined ? "new and" : "now"} ${passes ? "passing" : "failing"}`;
  };
  const parts = [...groupBy(checks.filter(turnOf), turnOf)].map(([turn, some]) => {
    const names = some.map(({ name }) => name);
    return `${turn}: ${names.length > maxNamed ? count(names.length, "check") : names.join(", ")}`;
  });
  return parts.length > 0 ? `, ${parts.join(", ")}` : "";
}
