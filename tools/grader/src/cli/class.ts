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
  classToStore,
  noteChangedPoints,
  OutFolder,
  questionsToKeep,
  readEarlierClass,
  readMarking,
  readMarks,
  requireSameAssignment,
  requireSameGroups,
  type StoredClass,
  schemeOf,
  withAddedSubmissions,
} from "#results";
import {
  digestsOf,
  type Progress,
  prepareClass,
  recordClass,
  withoutSimilarity,
  withSimilarity,
} from "#workflows";
import { cutOffFor, requireClones } from "./as-of.ts";
import { assignmentNamed } from "./assignment.ts";
import { type CommonFlags, secretSeed } from "./flags.ts";
import { type Invocation, withMachine } from "./invocation.ts";
import { tell, warn } from "./output.ts";
import { whileWorking } from "./progress.ts";
import { type PublishFlags, publishAndTell, publishRequestOf } from "./publication.ts";

interface Flags extends CommonFlags, PublishFlags {
  out: string;
  add?: boolean;
  dropAdded?: boolean;
  similarity?: boolean;
  asOf?: string;
}

export async function run(invocation: Invocation, given: string, path: string, flags: Flags) {
  const { group: groupNames = [], out: dir, add, asOf } = flags;
  const assignment = assignmentNamed(given, groupNames);
  requireSeparateOut(path, flags);
  [...caseWarnings(assignment), ...staffWarnings(assignment)].forEach(warn);

  // Every file that people edit is read before grading starts, so that a mistake in one is reported at
  // once.
  const selected = selectGroups(assignment, groupNames);
  const scheme = schemeOf(assignment, selected);
  const request = publishRequestOf(flags, scheme);
  const { book } = request;
  const out = new OutFolder(dir, warn);
  const earlier = readEarlierClass(out, scheme, add);
  const marks = readMarks(dir, scheme);
  const { answers } = readMarking(dir);
  const { seed, compareCode } = carriedOver(earlier, out, scheme, flags);
  const earlierQuestions = questionsToKeep(earlier?.questions, answers, add === true);
  const cutOff = asOf === undefined ? undefined : cutOffFor(asOf, assignment.late, marks);
  const store = new ClassStore(dir);
  const roster = new Set(book?.students.map(({ lmsId }) => lmsId));
  const download = openPath(path, assignment, [dir]);
  const downloaded = await findSubmissions(download, {
    assignment,
    roster,
    mayBeOne: add,
    knownNames: new Set(earlier?.results.map(({ submission }) => submission)),
    cutOff,
    warn,
  });
  if (cutOff) requireClones(downloaded);
  if (book) requireSameSystem(book, downloaded);
  const submissions =
    add || flags.dropAdded
      ? downloaded
      : await withAddedSubmissions(downloaded, earlier?.results ?? [], store, warn);

  async function gradeAll(grader: Grader, progress: Progress) {
    const groups = await prepareClass(selected, grader);
    requireSameAssignment(earlier, scheme, digestsOf(groups, grader), dir);
    // All validation has passed, so the folder may now be written to.
    await out.claim(invocation.signal);
    out.keepSeed(seed);
    if (!flags.seed && selected.some(({ source }) => source.needs.seed))
      tell(`Secret seed: ${seed} (kept in ${join(dir, "seed.txt")})`);
    return recordClass(submissions, { groups, store, earlierQuestions, progress }, grader);
  }
  const required = { sandbox: true, instruments: true };
  const plan = { groups: selected, seed, required, privatePaths: [path, dir] };
  try {
    const graded = await withMachine(invocation, flags, (machine) =>
      whileWorking(submissions.length, (progress) =>
        withGrader(assignment, machine, plan, (grader) => gradeAll(grader, progress)),
      ),
    );
    out.requireClaim();
    const whole = classToStore(graded, out, { add, book, warn });
    const stored = compareCode
      ? await withSimilarity(whole, store, assignment)
      : withoutSimilarity(whole);
    if (earlier) await noteChangedPoints(earlier, stored, dir);
    out.requireClaim();
    store.write(stored);
    return await publishAndTell(stored, out, request, flags);
  } finally {
    await out.release();
  }
}

function requireSeparateOut(path: string, { out }: Flags) {
  if (realPath(out) === realPath(path))
    throw new GraderError("--out is the folder of the submissions; choose another");
}

/**
 * What this run keeps from the folder's previous one. Throws if that class cannot be replaced or added
 * to.
 */
function carriedOver(
  earlier: StoredClass | undefined,
  out: OutFolder,
  scheme: MarkingScheme,
  { add, seed, similarity }: Flags,
) {
  const compareCode = similarity ?? earlier?.similar !== undefined;
  if (!add) return { seed: seed ?? out.keptSeed() ?? secretSeed(), compareCode };
  requireSameGroups(earlier, scheme, out.dir);
  if (earlier === undefined || (seed ?? earlier.seed) !== earlier.seed)
    throw new GraderError("with --add, everyone must get the same inputs; leave out --seed");
  if (earlier.results.every(({ checkDigests }) => checkDigests))
    return { seed: earlier.seed, compareCode };
  if (compareCode)
    warn(
      "an earlier release kept no files of this class, so the new ones are not compared with it; for that, grade the whole class again with --similarity",
    );
  return { seed: earlier.seed, compareCode: false };
}
