import { loadAssignment } from "../assignment/load.ts";
import { GraderError } from "../base/errors.ts";
import { gradeAll } from "../engine/grade.ts";
import { inSession, type Settings } from "../engine/session.ts";
import { readExamples } from "../intake/examples.ts";
import { folderFrom } from "../intake/listing.ts";
import { submissionOf } from "../intake/submission.ts";
import { auditProblems, renderAudit } from "../report/audit.ts";
import type { CommonFlags } from "./flags.ts";
import { deliver } from "./output.ts";
import { whileWorking } from "./progress.ts";
import { settingsFrom } from "./settings.ts";

export async function run(given: string, flags: CommonFlags) {
  const assignment = loadAssignment(given);
  const examples = [...readExamples(assignment.dir)].map(([name, tree]) =>
    submissionOf(folderFrom(name, tree), assignment),
  );
  const settings: Settings = {
    ...settingsFrom(flags),
    // A note costs no points, so it can catch nothing.
    groups:
      flags.group ?? assignment.groups.filter(({ points }) => points > 0).map(({ name }) => name),
    valgrind: "required",
    reproduce: undefined,
  };
  const report = await whileWorking(examples.length, (onDone) =>
    inSession(assignment, settings, (session) => gradeAll(session, examples, onDone)),
  );

  // An example that is never run would count as caught, whatever the cases are.
  for (const [index, { submission, build, checks }] of report.results.entries()) {
    const trouble = checks.find(
      ({ status }) => status === "error" || (status === "build-failed" && index > 0),
    );
    if (trouble) {
      throw new GraderError(
        `the example ${submission} could not be tried: ${trouble.message}\n${build?.log ?? ""}`.trimEnd(),
      );
    }
  }
  await deliver(report, flags, { render: renderAudit });
  return auditProblems(report.results).length > 0 ? 1 : 0;
}
