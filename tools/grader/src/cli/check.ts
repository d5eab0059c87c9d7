import { dirname } from "node:path";
import { digest } from "@goldleaf/base";
import { caseWarnings } from "#assignment";
import { onThisMachine } from "#feedback";
import { isArchive, openPath, submissionOf } from "#intake";
import type { Assignment, Result } from "#model";
import { checkInParts, renderCheck } from "#report";
import { checkSubmission, hasLostPoints } from "#workflows";
import { assignmentNamed } from "./assignment.ts";
import { type CommonFlags, publicSeed } from "./flags.ts";
import { type Invocation, withMachine } from "./invocation.ts";
import { colors, deliver, print, warn } from "./output.ts";
import { whileWorking } from "./progress.ts";

type Flags = CommonFlags & { watch?: boolean };

export async function run(invocation: Invocation, given: string, path: string, flags: Flags) {
  const assignment = assignmentNamed(given, flags.group);
  caseWarnings(assignment).forEach(warn);
  const check = (own: Invocation) => checkOnce(own, assignment, path, flags);
  if (!flags.watch) return check(invocation);
  // A wrong path is an error at once, so that the command does not wait for it to appear.
  openPath(path, assignment);
  const state = async () =>
    digest(await submissionOf(openPath(path, assignment), assignment).load([]));
  return (await import("./watch.ts")).checkOnEverySave(invocation.signal, {
    state,
    check: (signal) => check({ ...invocation, signal }),
  });
}

async function checkOnce(
  invocation: Invocation,
  assignment: Assignment,
  path: string,
  flags: Flags,
) {
  const { group: groupNames = [], seed = publicSeed } = flags;
  const item = openPath(path, assignment);
  const single = isArchive(item) ? {} : { folder: dirname(path), file: item.name };
  const location = item.kind === "folder" ? { folder: path } : single;
  const names = groupNames.length > 0 ? groupNames : assignment.groups.map(({ name }) => name);
  const parts = checkInParts(names, colors());

  const report = await withMachine(invocation, flags, (machine) =>
    whileWorking(1, ({ clear }) => {
      function onGroup(soFar: Result) {
        if (flags.json || invocation.signal.aborted) return;
        clear();
        print(parts.next(soFar));
      }
      const target = onThisMachine(machine.cache.folder, location);
      const request = { groupNames, seed, privatePaths: [path], target, onGroup };
      return checkSubmission(assignment, submissionOf(item, assignment), machine, request);
    }),
  );
  deliver(report, flags, { render: renderCheck, rest: parts.rest, annotateIn: path });
  const [result] = report.results as [Result];
  if (result.score === null) return 2;
  return hasLostPoints(result) ? 1 : 0;
}
