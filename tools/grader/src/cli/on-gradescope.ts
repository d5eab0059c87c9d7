// What an exported run_autograder calls. It is no part of the public interface.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { GraderError } from "../base/errors.ts";
import { writeWhole } from "../base/paths.ts";
import { gradescopeCeilings, gradescopeSettings } from "../export/gradescope.ts";
import { gradeClass } from "../grading/class.ts";
import { openPath, submissionOf } from "../intake/submission.ts";
import { lacksInstrument } from "../model/verdict.ts";
import { renderGradescope } from "../report/gradescope.ts";
import { messageOf } from "../report/wording/describe-cause.ts";
import { assignmentNamed } from "./assignment.ts";
import { withMachine } from "./machine.ts";

/** With `prepare`, it grades nobody, but does and keeps all the work that comes before that. */
export async function run(signal: AbortSignal, root: string, { prepare }: { prepare?: boolean }) {
  const source = join(root, "source");
  const saved = gradescopeSettings.parse(
    JSON.parse(readFileSync(join(source, "settings.json"), "utf8")),
  );
  const assignment = assignmentNamed(join(source, saved.assignment));
  const file = join(root, "results/results.json");
  rmSync(file, { force: true });

  const submissions = prepare
    ? []
    : [submissionOf(openPath(join(root, "submission"), assignment), assignment)];
  const minutes = prepare ? Number.POSITIVE_INFINITY : saved.minutes;
  const ceilings = gradescopeCeilings(
    assignment,
    performance.timeOrigin,
    minutes,
    process.constrainedMemory(),
  );
  const request = { groupNames: [], seed: saved.seed, privatePaths: [], requireSandbox: false };
  const { results } = await withMachine(signal, { jobs: 1, cache: true, ceilings }, (machine) =>
    gradeClass(assignment, submissions, machine, request),
  );
  for (const result of results) {
    // With no results, Gradescope says that the autograder failed, which is the truth.
    // Its maximum is fixed, so there a skipped check would cost its points.
    const trouble = result.checks.find(
      (check) => (check.counts && check.status === "error") || lacksInstrument(check),
    );
    if (trouble) throw new GraderError(messageOf(trouble));
    writeWhole(file, renderGradescope(result, process.uptime()));
  }
  return 0;
}
