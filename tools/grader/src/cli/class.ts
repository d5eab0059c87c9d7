import { join } from "node:path";
import { GraderError, realPath } from "@goldleaf/base";
import { caseWarnings, selectGroups, staffWarnings } from "#assignment";
import { findSubmissions } from "#download";
import { type Grader, withGrader } from "#grading";
import { openPath } from "#intake";
import { requireSameSystem } from "#lms";
import type { MarkingScheme } from "#model";
import {
  ClassStore,
  OutFolder,
  readEarlierClass,
  readMarks,
  requireSameGroups,
  saveClass,
  schemeOf,
} from "#results";
import { type Progress, prepareClass, recordClass } from "#workflows";
import { assignmentNamed } from "./assignment.ts";
import { type CommonFlags, secretSeed } from "./flags.ts";
import { type Invocation, withMachine } from "./invocation.ts";
import { tell, warn } from "./output.ts";
import { whileWorking } from "./progress.ts";
import { type PublishFlags, publishAndTell, publishRequestOf } from "./publication.ts";

interface Flags extends CommonFlags, PublishFlags {
  out: string;
  add?: boolean;
  similarity?: boolean;
}

export async function run(invocation: Invocation, given: string, path: string, flags: Flags) {
  const { group: groupNames = [], out: dir, add, similarity: compareCode } = flags;
  const assignment = assignmentNamed(given, groupNames);
  refuseFlags(path, flags);
  [...caseWarnings(assignment), ...staffWarnings(assignment)].forEach(warn);

  // All that people have edited is read before anything is graded, so that a mistake costs no time.
  const selected = selectGroups(assignment, groupNames);
  const scheme = schemeOf(assignment, selected);
  const request = publishRequestOf(flags, scheme);
  const { book } = request;
  const out = new OutFolder(dir, warn);
  readMarks(out, scheme);
  const seed = seedFor(out, scheme, flags);
  const roster = new Set(book?.students.map(({ lmsId }) => lmsId));
  const download = openPath(path, assignment, [dir]);
  const submissions = await findSubmissions(download, { assignment, roster, mayBeOne: add, warn });
  if (book) requireSameSystem(book, submissions);

  async function gradeAll(grader: Grader, progress: Progress) {
    const groups = await prepareClass(selected, grader);
    // Nothing is left to refuse, so the folder may now be written to.
    await out.claim(invocation.signal);
    out.keepSeed(seed);
    if (!flags.seed) tell(`Secret seed: ${seed} (kept in ${join(dir, "seed.txt")})`);
    return recordClass(
      submissions,
      { groups, store: new ClassStore(dir), compareCode, progress },
      grader,
    );
  }
  const required = { sandbox: true, instruments: true };
  const plan = { groups: selected, seed, required, privatePaths: [path, dir] };
  try {
    const graded = await withMachine(invocation, flags, (machine) =>
      whileWorking(submissions.length, (progress) =>
        withGrader(assignment, machine, plan, (grader) => gradeAll(grader, progress)),
      ),
    );
    return await publishAndTell(saveClass(graded, out, { add, book, warn }), out, request, flags);
  } finally {
    await out.release();
  }
}

function refuseFlags(path: string, { out, add, similarity }: Flags) {
  if (realPath(out) === realPath(path))
    throw new GraderError("--out is the folder of the submissions; choose another");
  if (add && similarity)
    throw new GraderError("--similarity compares a whole class, so it cannot go with --add");
}

/** Throws if the folder's class cannot be replaced, or cannot be added to. */
function seedFor(out: OutFolder, scheme: MarkingScheme, { add, seed }: Flags): string {
  const earlier = readEarlierClass(out, scheme, add);
  if (!add) return seed ?? out.keptSeed() ?? secretSeed();
  requireSameGroups(earlier, scheme, out.dir);
  if (earlier === undefined || (seed ?? earlier.seed) !== earlier.seed)
    throw new GraderError("with --add, everyone must get the same inputs; leave out --seed");
  return earlier.seed;
}
