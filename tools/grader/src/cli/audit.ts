import { join } from "node:path";
import { writeWhole } from "../base/paths.ts";
import { count } from "../base/text.ts";
import { audit, auditGaps } from "../grading/audit.ts";
import { readExamples } from "../intake/examples.ts";
import { folderFrom } from "../intake/listing.ts";
import { submissionOf } from "../intake/submission.ts";
import { renderAudit } from "../report/audit.ts";
import { legalityAdvice, suggestedFiles } from "../report/suggested-cases.ts";
import { assignmentNamed } from "./assignment.ts";
import { type CommonFlags, publicSeed } from "./flags.ts";
import { withMachine } from "./machine.ts";
import { deliver, tell } from "./output.ts";
import { whileWorking } from "./progress.ts";

export async function run(
  signal: AbortSignal,
  given: string,
  flags: CommonFlags & { saveCases?: string },
) {
  const { group: groupNames = [], seed = publicSeed } = flags;
  const assignment = assignmentNamed(given, groupNames);
  const examples = [...readExamples(assignment)].map(([name, tree]) =>
    submissionOf(folderFrom(name, tree), assignment),
  );
  const report = await withMachine(signal, flags, (machine) =>
    whileWorking(examples.length, (onGraded) =>
      audit(assignment, examples, machine, { groupNames, seed, onGraded }),
    ),
  );
  await deliver(report, flags, { render: renderAudit });
  const { suggested = [] } = report;
  if (flags.saveCases !== undefined) {
    for (const [path, bytes] of suggestedFiles(suggested))
      writeWhole(join(flags.saveCases, path), bytes);
    tell(`Saved ${count(suggested.length, "case")} in ${flags.saveCases}.`);
  } else if (suggested.length > 0) {
    tell(`Add --save-cases DIR to save them among your cases${legalityAdvice(suggested)}.`);
  }
  const { failingCorrect, uncaught, unnoted } = auditGaps(report);
  return failingCorrect || uncaught.length + unnoted.length > 0 ? 1 : 0;
}
