import { dirname } from "node:path";
import { caseWarnings } from "../assignment/warnings.ts";
import { digest } from "../base/digest.ts";
import { checkSubmission, hasLostPoints } from "../grading/check.ts";
import { here } from "../grading/try-it/here.ts";
import { isArchive } from "../intake/listing.ts";
import { openPath, submissionOf } from "../intake/submission.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Result } from "../model/report.ts";
import { checkInParts, renderCheck } from "../report/terminal.ts";
import { assignmentNamed } from "./assignment.ts";
import { type CommonFlags, publicSeed } from "./flags.ts";
import { withMachine } from "./machine.ts";
import { colors, deliver, print, warn } from "./output.ts";
import { whileWorking } from "./progress.ts";

type Flags = CommonFlags & { watch?: boolean };

export async function run(signal: AbortSignal, given: string, path: string, flags: Flags) {
  const assignment = assignmentNamed(given, flags.group);
  caseWarnings(assignment).forEach(warn);
  const check = (own: AbortSignal) => checkOnce(own, assignment, path, flags);
  if (!flags.watch) return check(signal);
  // A wrong path is refused, not waited for.
  openPath(path, assignment);
  const state = async () =>
    digest(await submissionOf(openPath(path, assignment), assignment).load([]));
  return (await import("./watch.ts")).checkOnEverySave(signal, { state, check });
}

async function checkOnce(signal: AbortSignal, assignment: Assignment, path: string, flags: Flags) {
  const { group: groupNames = [], seed = publicSeed } = flags;
  const item = openPath(path, assignment);
  const single = isArchive(item) ? {} : { folder: dirname(path), file: item.name };
  const location = item.kind === "folder" ? { folder: path } : single;
  const names = groupNames.length > 0 ? groupNames : assignment.groups.map(({ name }) => name);
  const parts = checkInParts(names, colors());

  const report = await withMachine(signal, flags, (machine) =>
    whileWorking(1, (_, clear) => {
      function onGroup(soFar: Result) {
        if (flags.json || signal.aborted) return;
        clear();
        print(parts.next(soFar));
      }
      const place = here(machine.cache.folder, location);
      const request = { groupNames, seed, privatePaths: [path], place, onGroup };
      return checkSubmission(assignment, submissionOf(item, assignment), machine, request);
    }),
  );
  await deliver(report, flags, { render: renderCheck, rest: parts.rest, annotateIn: path });
  const [result] = report.results as [Result];
  if (result.score === null) return 2;
  return hasLostPoints(result) ? 1 : 0;
}
