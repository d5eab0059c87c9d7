// What an exported run_autograder calls. It is no part of the public interface.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { loadAssignment } from "../assignment/load.ts";
import { GraderError } from "../base/errors.ts";
import { writeWhole } from "../base/paths.ts";
import { MiB } from "../base/tree.ts";
import { gradeAll } from "../engine/grade.ts";
import { inSession, type Settings } from "../engine/session.ts";
import { gradescopeSettings } from "../export/gradescope.ts";
import { openPath, submissionOf } from "../intake/submission.ts";
import { renderGradescope } from "../report/gradescope.ts";
import { settingsFrom } from "./settings.ts";

/** The rest of Gradescope's timeout is left for its container to start, and for the results. */
const usableShare = 0.85;
/** The grader's own processes take this much of the container's memory. */
const ownMiB = 240;

export async function run(root: string, { prepare }: { prepare?: boolean }) {
  const source = join(root, "source");
  const saved = gradescopeSettings.parse(
    JSON.parse(readFileSync(join(source, "settings.json"), "utf8")),
  );
  const assignment = loadAssignment(join(source, saved.assignment));
  const containerMiB = (process.constrainedMemory() || Number.POSITIVE_INFINITY) / MiB;
  const settings: Settings = {
    ...settingsFrom({ seed: saved.seed, jobs: 1, cache: true, sandbox: true }),
    valgrind: "required",
    ceilings: {
      deadline: prepare ? undefined : performance.timeOrigin + saved.minutes * 60_000 * usableShare,
      memoryMiB: Math.max(assignment.limits.memoryMiB, containerMiB - ownMiB),
    },
  };
  if (prepare) return inSession(assignment, settings, async () => []).then(() => 0);

  const file = join(root, "results/results.json");
  rmSync(file, { force: true });
  const submission = submissionOf(openPath(join(root, "submission"), assignment), assignment);
  const [result] = (
    await inSession(assignment, settings, (session) => gradeAll(session, [submission]))
  ).results;
  // With no results, Gradescope says that the autograder failed, which is the truth.
  if (result === undefined || result.score === null) {
    throw new GraderError(result?.checks.find(({ status }) => status === "error")?.message);
  }
  writeWhole(file, renderGradescope(result, process.uptime()));
  return 0;
}
