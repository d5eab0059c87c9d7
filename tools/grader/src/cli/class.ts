import { join } from "node:path";
import { selectGroups } from "../assignment/select-groups.ts";
import { caseWarnings, staffWarnings } from "../assignment/warnings.ts";
import { GraderError } from "../base/errors.ts";
import { realPath } from "../base/paths.ts";
import { type Filled, fillGradebook, requireSameSystem } from "../gradebook/fill.ts";
import { type Gradebook, readGradebook } from "../gradebook/read.ts";
import { gradeClass } from "../grading/class.ts";
import { findSubmissions } from "../intake/class.ts";
import { openPath } from "../intake/submission.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Report } from "../model/report.ts";
import { classFiles } from "../report/class-files.ts";
import { renderClass } from "../report/class-summary.ts";
import { OutFolder } from "../report/out-folder.ts";
import { describeSuggested } from "../report/suggested-cases.ts";
import { fullMarks } from "../score/score.ts";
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
}

export async function run(signal: AbortSignal, given: string, path: string, flags: Flags) {
  const { group: groupNames = [] } = flags;
  const assignment = assignmentNamed(given, groupNames);
  if (realPath(flags.out) === realPath(path)) {
    throw new GraderError("--out is the folder of the submissions; choose another");
  }
  [...caseWarnings(assignment), ...staffWarnings(assignment)].forEach(warn);
  const book = gradebookOf(assignment, flags);
  const out = new OutFolder(flags.out, warn);
  const roster = new Set(book?.students.map(({ lmsId }) => lmsId));
  const download = openPath(path, assignment, [flags.out]);
  const submissions = await findSubmissions(download, { assignment, roster, warn });
  if (book) requireSameSystem(book, submissions);

  const seed = flags.seed ?? out.keptSeed() ?? secretSeed();
  const onReady = async () => {
    await out.claim(seed, signal);
    if (!flags.seed) tell(`Secret seed: ${seed} (kept in ${join(flags.out, "seed.txt")})`);
  };
  const request = {
    groupNames,
    seed,
    privatePaths: [path, flags.out],
    requireSandbox: true,
    onReady,
  };
  try {
    const report = await withMachine(signal, flags, (machine) =>
      whileWorking(submissions.length, (onGraded) =>
        gradeClass(assignment, submissions, machine, { ...request, onGraded }),
      ),
    );
    const filled = book && fillGradebook(book, report.results);
    out.replaceWith(
      classFiles(report, flags.release === true),
      filled ? [["gradebook.csv", filled.bytes]] : [],
    );
    if (filled?.unmatched.length) tell(["Not filled in:", ...filled.unmatched].join("\n  "));
    const files = filesWritten(report, flags, book, filled);
    await deliver(report, flags, { render: (_, color) => renderClass(report, color, files) });
    return report.results.some(({ score }) => score === null) ? 2 : 0;
  } finally {
    await out.release();
  }
}

/** Read before anything is graded, so that a wrong file or column costs no time. */
function gradebookOf(assignment: Assignment, { gradebook, column, group = [] }: Flags) {
  if (gradebook === undefined) {
    if (column !== undefined) throw new GraderError("--column needs --gradebook");
    return undefined;
  }
  const titles = [assignment.title, assignment.name];
  const maxScore = fullMarks(selectGroups(assignment, group));
  return readGradebook(gradebook, { column, titles, maxScore, warn });
}

function filesWritten(
  { results, suggested = [] }: Report,
  flags: Flags,
  book?: Gradebook,
  filled?: Filled,
) {
  const at = (name: string) => join(flags.out, name);
  const hasHidden = results[0]?.checks.some(({ hidden }) => hidden) && !flags.release;
  const howMany = `filled in for ${filled?.count} of ${book?.students.length}`;
  return [
    `Overview  ${at("index.html")}`,
    `Grades    ${at("grades.csv")}`,
    `Feedback  ${at("feedback/")}${hasHidden ? "  (--release adds the hidden groups)" : ""}`,
    ...(suggested.length > 0
      ? [`Cases     ${at("suggested-cases/")}  (${describeSuggested(suggested)})`]
      : []),
    ...(book ? [`Upload    ${at("gradebook.csv")}  ("${book.column}" ${howMany})`] : []),
  ];
}
