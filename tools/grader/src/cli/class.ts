import { join } from "node:path";
import { selectGroups } from "../assignment/select-groups.ts";
import { caseWarnings, staffWarnings } from "../assignment/warnings.ts";
import { GraderError } from "../base/errors.ts";
import { realPath } from "../base/paths.ts";
import { requireSameSystem } from "../gradebook/match.ts";
import { readGradebook } from "../gradebook/read.ts";
import { gradeClass } from "../grading/class.ts";
import { findSubmissions } from "../intake/class.ts";
import { openPath } from "../intake/submission.ts";
import type { Assignment } from "../model/assignment.ts";
import { renderClass } from "../report/class-summary.ts";
import { OutFolder } from "../report/out-folder.ts";
import { isUngraded } from "../report/shared-text.ts";
import { fullMarks } from "../score/score.ts";
import { requireSameGroups } from "../semester/add.ts";
import { publish, readFolder } from "../semester/publish.ts";
import { assignmentNamed } from "./assignment.ts";
import { type CommonFlags, secretSeed } from "./flags.ts";
import { withMachine } from "./machine.ts";
import { deliver, tell, warn } from "./output.ts";
import { whileWorking } from "./progress.ts";

interface Flags extends CommonFlags {
  out: string;
  release?: boolean;
  gradebook?: string;
  column?: string;
  keepGrades?: boolean;
  add?: boolean;
  similarity?: boolean;
}

export async function run(signal: AbortSignal, given: string, path: string, flags: Flags) {
  const { group: groupNames = [], out: dir, add, release, keepGrades } = flags;
  const assignment = assignmentNamed(given, groupNames);
  refuseFlags(path, flags);
  [...caseWarnings(assignment), ...staffWarnings(assignment)].forEach(warn);

  // All that people have edited is read before anything is graded, so that a mistake costs no time.
  const groups = selectGroups(assignment, groupNames);
  const book = gradebookOf(assignment, flags, fullMarks(groups));
  const out = new OutFolder(dir, warn);
  const plan = { assignment, groups, dir, book, add, release, keepGrades, warn };
  const { earlier } = readFolder(plan);
  if (add) requireSameGroups(earlier, groups, dir);
  if (add && (flags.seed ?? earlier?.seed) !== earlier?.seed)
    throw new GraderError("with --add, everyone must get the same inputs; leave out --seed");
  const roster = new Set(book?.students.map(({ lmsId }) => lmsId));
  const download = openPath(path, assignment, [dir]);
  const submissions = await findSubmissions(download, { assignment, roster, mayBeOne: add, warn });
  if (book) requireSameSystem(book, submissions);

  const seed = flags.seed ?? (add ? earlier?.seed : out.keptSeed()) ?? secretSeed();
  const onReady = async () => {
    await out.claim(seed, signal);
    if (!flags.seed) tell(`Secret seed: ${seed} (kept in ${join(dir, "seed.txt")})`);
  };
  const study = flags.similarity
    ? (await import("../semester/similarity.ts")).similarityStudy(assignment)
    : undefined;
  const request = { groupNames, seed, privatePaths: [path, dir], requireSandbox: true, onReady };
  try {
    const graded = await withMachine(signal, flags, (machine) =>
      whileWorking(submissions.length, (onGraded) =>
        gradeClass(assignment, submissions, machine, {
          ...request,
          onLoaded: study?.onLoaded,
          onGraded,
        }),
      ),
    );
    const { report, files, lists } = await publish(graded, plan, out, study);
    lists.forEach(tell);
    await deliver(report, flags, { render: (_, color) => renderClass(report, color, files) });
    return report.results.some(isUngraded) ? 2 : 0;
  } finally {
    await out.release();
  }
}

function refuseFlags(path: string, { out, gradebook, column, keepGrades, add, similarity }: Flags) {
  if (realPath(out) === realPath(path))
    throw new GraderError("--out is the folder of the submissions; choose another");
  if (gradebook === undefined && (column !== undefined || keepGrades))
    throw new GraderError(`${keepGrades ? "--keep-grades" : "--column"} needs --gradebook`);
  if (add && similarity)
    throw new GraderError("--similarity compares a whole class, so it cannot go with --add");
}

function gradebookOf({ title, name }: Assignment, { gradebook, column }: Flags, maxScore: number) {
  if (gradebook === undefined) return undefined;
  return readGradebook(gradebook, { column, titles: [title, name], maxScore, warn });
}
