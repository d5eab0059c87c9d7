// What an exported run_autograder calls. It is no part of the public interface.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { GraderError, writeWhole } from "@goldleaf/base";
import { withGrader } from "#grading";
import { openPath, submissionOf } from "#intake";
import { gradescopeCeilings, gradescopeSettings, renderGradescope, withoutBlanks } from "#lms";
import { lacksInstrument, needsReview, type Result } from "#model";
import { describeUnearned, messageOf } from "#report";
import { gradeClass, pageFeedback, prepareClass } from "#workflows";
import { assignmentNamed } from "./assignment.ts";
import { type Invocation, withMachine } from "./invocation.ts";
import { printLine } from "./output.ts";

/** With `prepare`, it grades nobody, but does and caches all the work that comes before grading. */
export async function run(
  invocation: Invocation,
  root: string,
  { prepare }: { prepare?: boolean },
) {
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
  const all = assignment.groups.filter((group) => !needsReview(group, assignment));
  const plan = { groups: all, seed: saved.seed, required: { sandbox: false, instruments: true } };
  const results: Result[] = [];
  const forStaff = new Set<string>();
  await withMachine(
    invocation,
    { jobs: 1, cache: true, ceilings, isUnchanging: true, mayInstall: false },
    (machine) =>
      withGrader(assignment, machine, plan, async (grader) => {
        const groups = (await prepareClass(all, grader)).map((group) =>
          withoutBlanks(group, (text) => forStaff.add(text)),
        );
        for await (const { result } of gradeClass(
          submissions,
          { groups, feedback: pageFeedback },
          grader,
        ))
          results.push(result);
      }),
  );
  for (const result of results) {
    // If no results are written, Gradescope rightly says that the autograder failed. A skipped check
    // counts as trouble too, because Gradescope's maximum is fixed and the student would lose its
    // points.
    const trouble = result.checks.find(
      (check) => (check.counts && check.status === "error") || lacksInstrument(check),
    );
    if (trouble) throw new GraderError(messageOf(trouble));
    for (const text of describeUnearned(result.checks)) forStaff.add(text);
    // Only staff see what the autograder prints.
    for (const text of forStaff) printLine(`Needs attention: ${text}`);
    writeWhole(file, renderGradescope(result, process.uptime(), [...forStaff]));
  }
  return 0;
}
