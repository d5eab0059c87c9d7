import { join } from "node:path";
import { loadAssignment, withGroups } from "../assignment/load.ts";
import type { Assignment } from "../assignment/model.ts";
import { caseWarnings } from "../assignment/warnings.ts";
import { GraderError } from "../base/errors.ts";
import { realPath } from "../base/paths.ts";
import { gradeAll } from "../engine/grade.ts";
import { inSession, type Settings } from "../engine/session.ts";
import { fillGradebook } from "../gradebook/fill.ts";
import { readGradebook } from "../gradebook/read.ts";
import { findSubmissions } from "../intake/class.ts";
import { openPath } from "../intake/submission.ts";
import { fullMarks } from "../judge/score.ts";
import { classFiles } from "../report/class-files.ts";
import { renderClass } from "../report/class-summary.ts";
import type { CommonFlags } from "./flags.ts";
import { OutFolder } from "./out-folder.ts";
import { deliver, tell, warn } from "./output.ts";
import { whileWorking } from "./progress.ts";
import { settingsFrom } from "./settings.ts";

interface Flags extends CommonFlags {
  out: string;
  release?: boolean;
  gradebook?: string;
  column?: string;
}

export async function run(given: string, path: string, flags: Flags) {
  const assignment = loadAssignment(given);
  if (realPath(flags.out) === realPath(path)) {
    throw new GraderError("--out is the folder of the submissions; choose another");
  }
  caseWarnings(assignment).forEach(warn);
  const book = gradebookOf(assignment, flags);
  const roster = new Set(book?.students.map(({ lmsId }) => lmsId));
  const out = new OutFolder(flags.out);
  const download = openPath(path, assignment, [flags.out]);
  const submissions = await findSubmissions(download, { assignment, roster, warn });

  const [source, other] = new Set(submissions.map((submission) => submission.source));
  if (book && !other && (source === "canvas" || source === "moodle") && source !== book.lms) {
    throw new GraderError(
      `the submissions are from ${source}, but ${flags.gradebook} is from ${book.lms}`,
    );
  }

  const seed = out.settleSeed(flags.seed);
  if (flags.seed === undefined)
    tell(`Secret seed: ${seed} (kept in ${join(flags.out, "seed.txt")})`);
  const settings: Settings = {
    ...settingsFrom(flags),
    seed,
    bubblewrap: flags.sandbox ? "required" : "waived",
    valgrind: "required",
    privatePaths: [path, flags.out],
  };
  const report = await whileWorking(submissions.length, (onDone) =>
    inSession(assignment, settings, (session) => gradeAll(session, submissions, onDone)),
  );

  const filled = book && fillGradebook(book, report.results);
  out.replaceWith(
    classFiles(report, flags.release === true),
    filled ? [["gradebook.csv", filled.bytes]] : [],
  );
  if (filled?.unmatched.length) tell(["Not filled in:", ...filled.unmatched].join("\n  "));
  const hasHidden = report.results[0]?.groups.some(({ hidden }) => hidden) && !flags.release;
  const files = [
    `Overview  ${join(flags.out, "index.html")}`,
    `Grades    ${join(flags.out, "grades.csv")}`,
    `Feedback  ${join(flags.out, "feedback/")}${hasHidden ? "  (--release adds the hidden groups)" : ""}`,
  ];
  if (book && filled) {
    const what = `"${book.column}" filled in for ${filled.count} of ${book.students.length}`;
    files.push(`Upload    ${join(flags.out, "gradebook.csv")}  (${what})`);
  }
  await deliver(report, flags, { render: (_, color) => renderClass(report, color, files) });
  return report.results.some(({ score }) => score === null) ? 2 : 0;
}

/** Read before anything is graded, so that a wrong file or column costs no time. */
function gradebookOf(assignment: Assignment, { gradebook, column, group }: Flags) {
  if (gradebook === undefined) {
    if (column !== undefined) throw new GraderError("--column needs --gradebook");
    return undefined;
  }
  const { groups, title, name } = withGroups(assignment, group);
  return readGradebook(gradebook, {
    column,
    titles: [title, name],
    maxScore: fullMarks(groups),
    warn,
  });
}
