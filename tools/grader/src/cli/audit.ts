import { audit, auditGaps } from "../grading/audit.ts";
import { readExamples } from "../intake/examples.ts";
import { folderFrom } from "../intake/listing.ts";
import { submissionOf } from "../intake/submission.ts";
import { renderAudit } from "../report/audit.ts";
import { assignmentNamed } from "./assignment.ts";
import { type CommonFlags, publicSeed } from "./flags.ts";
import { withMachine } from "./machine.ts";
import { deliver } from "./output.ts";
import { whileWorking } from "./progress.ts";

export async function run(signal: AbortSignal, given: string, flags: CommonFlags) {
  const { group: groupNames = [], seed = publicSeed } = flags;
  const assignment = assignmentNamed(given, groupNames);
  const examples = [...readExamples(assignment.dir)].map(([name, tree]) =>
    submissionOf(folderFrom(name, tree), assignment),
  );
  const report = await withMachine(signal, flags, (machine) =>
    whileWorking(examples.length, (onGraded) =>
      audit(assignment, examples, machine, { groupNames, seed, onGraded }),
    ),
  );
  await deliver(report, flags, { render: renderAudit });
  const { failingCorrect, uncaught } = auditGaps(report);
  return failingCorrect || uncaught.length > 0 ? 1 : 0;
}
