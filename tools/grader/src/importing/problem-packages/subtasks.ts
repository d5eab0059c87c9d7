// Which cases count together, and for how many points.

import { legacySubtasks } from "./legacy-scores.ts";
import type { ProblemPackage } from "./package.ts";
import type { Problem } from "./problem.ts";
import { casesIn, type DataFolder, type Subtask } from "./test-data.ts";

export function subtasksOf(data: DataFolder, problem: Problem, source: ProblemPackage): Subtask[] {
  if (!problem.isScored) return data.folders.flatMap(pointPerCase);
  // Drafts of the newer format still score by testdata.yaml.
  const hasLegacyFile = [...source.tree.keys()].some((path) => path.endsWith("/testdata.yaml"));
  if (problem.isLegacy || hasLegacyFile) return legacySubtasks(data, problem, source);

  if (problem.hasValidator) {
    source.leaveOut("any score.txt of the output validator; only score_multiplier.txt is read");
  }
  const subtasks: Subtask[] = [];
  for (const folder of data.folders) {
    const { path, own } = folder;
    if (path === "sample") {
      subtasks.push({ path, cases: casesIn(folder), points: 0, allOrNothing: false });
      continue;
    }
    const isGroup = (inner: DataFolder) => source.tree.has(`data/${inner.path}/test_group.yaml`);
    const hasGroups = folder.folders.some(isGroup);
    if (hasGroups && (folder.cases.length > 0 || !folder.folders.every(isGroup))) {
      source.refuse(
        "data/secret",
        "some cases lie in a group with a test_group.yaml, and some do not",
      );
    }
    const isSplit = hasGroups && (own.score_aggregation ?? "sum") === "sum";
    for (const group of isSplit ? folder.folders : [folder]) {
      const required = [...(own.require_pass ?? []), ...(group.own.require_pass ?? [])];
      subtasks.push(withRequired(scoredGroup(group, source), required, subtasks, source));
    }
  }
  return subtasks;
}

/** A pass-or-fail problem has no points of its own, so each case is worth one. */
function pointPerCase(folder: DataFolder): Subtask[] {
  const parts = folder.folders.map((inner) => ({ path: inner.path, cases: casesIn(inner) }));
  return [{ path: folder.path, cases: folder.cases }, ...parts]
    .filter(({ cases }) => cases.length > 0)
    .map((part) => ({ ...part, points: part.cases.length, allOrNothing: false }));
}

function scoredGroup(folder: DataFolder, source: ProblemPackage): Subtask {
  const { path, own } = folder;
  const cases = casesIn(folder);
  const isWhole = path === "secret";
  const most = own.max_score ?? (isWhole ? 100 : "unbounded");
  if (most === "unbounded")
    source.leaveOut(`data/${path}: a score with no maximum; a case is 1 point`);
  const aggregation = own.score_aggregation ?? (isWhole ? "sum" : "pass-fail");
  const points = most === "unbounded" ? cases.length : most;
  return { path, cases, points, allOrNothing: aggregation !== "sum" };
}

/** `require_pass`: an all-or-nothing group takes in the cases of the groups that it depends on. */
function withRequired(own: Subtask, paths: string[], earlier: Subtask[], source: ProblemPackage) {
  const required = earlier.filter(({ path }) => paths.includes(path));
  if (required.length < new Set(paths).size || (required.length > 0 && !own.allOrNothing)) {
    source.leaveOut(`data/${own.path}: require_pass; the group counts by itself`);
    return own;
  }
  return { ...own, cases: [...new Set([...required, own].flatMap(({ cases }) => cases))] };
}
