import { dirname } from "node:path";
import { caseWarnings } from "../assignment/warnings.ts";
import { checkSubmission, hasLostPoints } from "../grading/check.ts";
import { here } from "../grading/try-it/here.ts";
import { isArchive } from "../intake/listing.ts";
import { openPath, submissionOf } from "../intake/submission.ts";
import type { Result } from "../model/report.ts";
import { renderCheck } from "../report/terminal.ts";
import { assignmentNamed } from "./assignment.ts";
import { type CommonFlags, publicSeed } from "./flags.ts";
import { withMachine } from "./machine.ts";
import { deliver, warn } from "./output.ts";
import { whileWorking } from "./progress.ts";

export async function run(signal: AbortSignal, given: string, path: string, flags: CommonFlags) {
  const { group: groupNames = [], seed = publicSeed } = flags;
  const assignment = assignmentNamed(given, groupNames);
  caseWarnings(assignment).forEach(warn);
  const item = openPath(path, assignment);
  const submission = submissionOf(item, assignment);
  const single = isArchive(item) ? {} : { folder: dirname(path), file: item.name };
  const location = item.kind === "folder" ? { folder: path } : single;

  const report = await withMachine(signal, flags, (machine) => {
    const place = here(machine.cache.folder, location);
    const request = { groupNames, seed, privatePaths: [path], place };
    return whileWorking(1, () => checkSubmission(assignment, submission, machine, request));
  });
  await deliver(report, flags, { render: renderCheck, annotateIn: path });
  const [result] = report.results as [Result];
  if (result.score === null) return 2;
  return hasLostPoints(result) ? 1 : 0;
}
