import type { Group } from "../assignment/model.ts";
import type { Check, GroupScore, Score, Status } from "../report/model.ts";

const twoDecimals = (value: number) => Math.round(value * 100 + 1e-9) / 100;

/** A group's points are shared evenly by its checks. */
export const shareOf = (group: Group): number => group.points / (group.cases.length || 1);

export interface Share {
  status: Status;
  points: number;
}

/** Adds exact shares and rounds once. Full marks equal the maximum, and nothing less does. */
export function addUp(shares: Share[]): Score {
  const counted = shares.filter(({ status, points }) => status !== "skipped" && points > 0);
  const earned = counted.filter(({ status }) => status === "passed");
  const sum = (some: Share[]) => twoDecimals(some.reduce((total, { points }) => total + points, 0));
  const maxScore = sum(counted);
  if (counted.some(({ status }) => status === "error")) return { score: null, maxScore };
  if (earned.length === counted.length) return { score: maxScore, maxScore };
  return { score: Math.max(0, Math.min(sum(earned), twoDecimals(maxScore - 0.01))), maxScore };
}

export function checkOf(group: Group, name: string, status: Status, message: string): Check {
  const score = addUp([{ status, points: shareOf(group) }]);
  return { group: group.name, name, hidden: group.hidden, status, ...score, message };
}

export function scoreGroups(groups: Group[], checks: Check[]): Score & { groups: GroupScore[] } {
  const sharesOf = (group: Group): Share[] =>
    checks
      .filter((check) => check.group === group.name && check.status !== "missing-file")
      .map(({ status }) => ({ status, points: shareOf(group) }));
  const scoreOf = (group: Group): GroupScore => {
    const { name, hidden, hint } = group;
    return { name, hidden, ...addUp(sharesOf(group)), hint };
  };
  return { ...addUp(groups.flatMap(sharesOf)), groups: groups.map(scoreOf) };
}

export const fullMarks = (groups: Group[]): number =>
  twoDecimals(groups.reduce((sum, { points }) => sum + points, 0));
