// Scores in the older format, where each folder's `grader_flags` say how its parts add up.

import type { ProblemPackage } from "./package.ts";
import type { Problem } from "./problem.ts";
import { casesIn, type DataFolder, type Subtask } from "./test-data.ts";

export function legacySubtasks(data: DataFolder, problem: Problem, source: ProblemPackage) {
  if (problem.validatorScores) {
    source.leaveOut("the output validator's score.txt; an accepted case earns its full share");
  }
  const ignoresSample = data.own.grader_flags?.includes("ignore_sample");
  const topMode = modeOf(data.own.grader_flags);
  if (topMode !== "sum" && !ignoresSample && data.folders.length > 1) {
    source.leaveOut(`data: the ${topMode} of the sample and secret scores; they are added up`);
  }
  return data.folders.flatMap((folder): Subtask[] => {
    if (folder.path !== "sample" || !ignoresSample) return subtasksIn(folder);
    return [{ path: folder.path, cases: casesIn(folder), points: 0, allOrNothing: false }];
  });

  function subtasksIn(folder: DataFolder): Subtask[] {
    const { path, cases, folders, settings } = folder;
    const { grader_flags: flags = [], accept_score: caseScore = 1, range = [] } = settings;
    const mode = modeOf(flags);
    // Without one of these flags, a folder in which anything fails scores nothing.
    const forgives = flags.includes("accept_if_any_accepted") || flags.includes("always_accept");
    const differs = (rule: string, instead: string) =>
      source.leaveOut(`data/${path}: ${rule}; ${instead}`);
    if (settings.grading === "custom") differs("its own grader", "grader_flags decide the points");

    const inner = folders.map(subtasksIn);
    const scores = [...cases.map(() => caseScore), ...inner.map(totalOf)];
    const sum = scores.reduce((a, b) => a + b);
    const combined = {
      avg: sum / scores.length,
      min: Math.min(...scores),
      max: Math.max(...scores),
    };
    const most = Number.isFinite(Number(range[1])) ? Math.max(0, Number(range[1])) : undefined;
    const points =
      (problem.validatorScores ? most : undefined) ??
      Math.min(combined[mode as keyof typeof combined] ?? sum, most ?? sum);
    if (mode === "min") return [{ path, cases: casesIn(folder), points, allOrNothing: true }];

    if (points > 0 && scores.length > 1) {
      if (mode === "max") differs("the best score of its parts", "they share its points");
      else if (!forgives && inner.length > 0)
        differs("no score if a part fails", "each counts alone");
      else if (forgives && settings.on_reject !== "continue") {
        differs("stopping at the first failure", "the later cases count too");
      }
    }
    const own = { path, cases, points: cases.length * caseScore, allOrNothing: !forgives };
    const parts = [...(cases.length > 0 ? [own] : []), ...inner.flat()];
    const shareOf = (part: Subtask) => (sum > 0 ? part.points / sum : 1 / parts.length);
    return parts.map((part) => ({ ...part, points: points * shareOf(part) }));
  }
}

const modeOf = (flags: string[] = []): string =>
  flags.findLast((flag) => /^(sum|avg|min|max)$/.test(flag)) ?? "sum";

const totalOf = (subtasks: Subtask[]): number =>
  subtasks.reduce((sum, { points }) => sum + points, 0);
