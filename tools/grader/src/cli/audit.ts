import { join } from "node:path";
import { count, writeWhole } from "@goldleaf/base";
import { folderFrom, readExamples, submissionOf } from "#intake";
import { auditGaps } from "#model";
import { legalityAdvice, renderAudit, suggestedFiles } from "#report";
import { audit } from "#workflows";
import { assignmentNamed } from "./assignment.ts";
import { type CommonFlags, publicSeed } from "./flags.ts";
import { type Invocation, withMachine } from "./invocation.ts";
import { deliver, tell } from "./output.ts";
import { whileWorking } from "./progress.ts";

export async function run(
  invocation: Invocation,
  given: string,
  flags: CommonFlags & { saveCases?: string },
) {
  const { group: groupNames = [], seed = publicSeed } = flags;
  const assignment = assignmentNamed(given, groupNames);
  const examples = [...readExamples(assignment)].map(([name, tree]) =>
    submissionOf(folderFrom(name, tree), assignment),
  );
  const report = await withMachine(invocation, flags, (machine) =>
    whileWorking(examples.length, (progress) =>
      audit(assignment, examples, machine, { groupNames, seed }, progress),
    ),
  );
  deliver(report, flags, { render: renderAudit });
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
