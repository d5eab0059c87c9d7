// All that `grade class` does once the programs have run.
import { join } from "node:path";
import { writeWhole } from "../base/paths.ts";
import { count, cut } from "../base/text.ts";
import { type Filled, fillGradebook } from "../gradebook/fill.ts";
import { withTimes } from "../gradebook/match.ts";
import type { Gradebook } from "../gradebook/system.ts";
import type { Assignment, Group } from "../model/assignment.ts";
import type { Report, Result } from "../model/report.ts";
import { classFiles } from "../report/class-files.ts";
import type { OutFolder } from "../report/out-folder.ts";
import { describeSuggested } from "../report/suggested-cases.ts";
import { withAdded } from "./add.ts";
import { assignMarks } from "./assign-marks.ts";
import { changesOf, droppedFrom, droppedPartners } from "./changes.ts";
import { readEarlier } from "./earlier.ts";
import { feedbackZip } from "./feedback-zip.ts";
import { manualGroups } from "./marks-cells.ts";
import { MarksFile } from "./marks-file.ts";
import { settle, withKnownTimes } from "./settle.ts";
import type { SimilarityStudy } from "./similarity.ts";

export interface Publication {
  assignment: Assignment;
  /** Those that were graded. */
  groups: Group[];
  dir: string;
  book?: Gradebook;
  add?: boolean;
  release?: boolean;
  keepGrades?: boolean;
  warn(message: string): void;
}

/** What a person or an earlier run has left in the folder. It throws if any of that is at fault. */
export const readFolder = ({ assignment, dir }: Publication) => ({
  marks: new MarksFile(join(dir, "marks.csv"), assignment),
  earlier: readEarlier(
    join(dir, "report.json"),
    manualGroups(assignment.groups).map(({ name }) => name),
  ),
});

/** Writes the folder. `lists` are for stderr, and `files` say what was written and where it goes. */
export async function publish(
  graded: Report,
  plan: Publication,
  out: OutFolder,
  study?: SimilarityStudy,
) {
  const { assignment, groups, dir, book, release = false, warn } = plan;
  const at = (name: string) => join(dir, name);
  // Read anew, since someone may have been marking while the programs ran.
  const { marks, earlier } = readFolder(plan);
  // A newer worksheet says nothing of when the files of an earlier run were handed in.
  const timed = book ? withTimes(book, graded.results) : graded.results;
  const fresh = { ...graded, results: withKnownTimes(timed, earlier?.results ?? []) };
  const whole = plan.add && earlier ? withAdded(earlier, fresh, warn) : fresh;
  const assigned = assignMarks(marks, whole.results);
  const { results, untimed } = settle(whole.results, assigned, groups, assignment);
  const { similar = whole.similar, page: similarityPage } = study?.conclude(results) ?? {};
  const report = {
    ...whole,
    results,
    similar,
    changes: earlier && changesOf(earlier.results, results),
  };
  writeWhole(at("marks.csv"), assigned.bytes);

  const filled = book && fillGradebook(book, results, plan);
  // Moodle would take a team's number for that of some person.
  const isSafe = (result: Result) =>
    result.source !== "moodle" || (filled?.ownRows.has(result) ?? true);
  const placed = results.map((one) => (isSafe(one) ? one : { ...one, feedbackPath: undefined }));
  const zip = await feedbackZip(placed, release);
  const dropped = [
    ...droppedFrom(earlier?.results ?? [], results),
    ...droppedPartners(earlier?.results ?? [], results).map((submission) => ({ submission })),
  ];
  const keptIn = dropped.length > 0 && out.keepEarlier();
  const more = {
    "gradebook.csv": filled?.bytes,
    "upload-feedback.zip": zip?.bytes,
    "similarity.html": similarityPage,
  };
  const others = Object.entries(more).flatMap(([name, bytes]) =>
    bytes ? [[name, bytes] as [string, string | Buffer]] : [],
  );
  out.replaceWith(
    [classFiles(report, release), others],
    plan.add ? /^(suggested-cases\/|similarity\.html)/ : undefined,
  );

  const names = (some: { submission: string }[]) =>
    cut(some.map(({ submission }) => submission).join(", "), 2000);
  marks.warnings.forEach(warn);
  if (marks.lostColumns.length > 0)
    warn(
      `marks.csv had lost these columns, which are back but empty: ${marks.lostColumns.join(", ")}`,
    );
  if (keptIn) {
    warn(
      `${count(dropped.length, "student")} of the last run left this report: ${names(dropped)}\nThat report is kept in ${keptIn}. To grade a few more and keep the rest, use --add.`,
    );
  }
  if (assigned.unused.length > 0)
    warn(`marks.csv keeps entries that fit no submission of this run: ${names(assigned.unused)}`);
  if (untimed.length > 0) {
    const advice =
      untimed[0]?.source === "moodle" && !book
        ? " Moodle's times are in its worksheet: add --gradebook."
        : "";
    warn(`no time is known, so no lateness is charged, for: ${names(untimed)}.${advice}`);
  }
  if (zip?.lacking.length) warn(`no feedback file can be uploaded for: ${names(zip.lacking)}`);

  const hasHidden = !release && results[0]?.checks.some(({ hidden }) => hidden);
  const unsure =
    zip?.source === "moodle" && !book ? " Not for teams: add --gradebook for them." : "";
  const files = [
    `Overview  ${at("index.html")}`,
    `Grades    ${at("grades.csv")}`,
    `Marks     ${at("marks.csv")}  (edit it, and run this command again)`,
    `Feedback  ${at("feedback/")}${hasHidden ? "  (--release adds the hidden groups)" : ""}`,
    report.changes?.length && `Changes   ${at("changes.csv")}`,
    report.suggested?.length &&
      `Cases     ${at("suggested-cases/")}  (${describeSuggested(report.suggested)})`,
    similarityPage && `Similar   ${at("similarity.html")}`,
    ...(book && filled ? uploadLines(at("gradebook.csv"), book, filled) : []),
    ...(zip ? [`Upload    ${at("upload-feedback.zip")}`, `          ${zip.advice}${unsure}`] : []),
  ].filter((line) => typeof line === "string");
  return { report, files, lists: filled ? listsOf(filled) : [] };
}

function uploadLines(file: string, book: Gradebook, { count: filled, hasTeams }: Filled): string[] {
  const { system, table, column, students } = book;
  const title = system.plainName(table.names[column] ?? "");
  return [
    `Upload    ${file}  ("${title}" filled in for ${filled} of ${students.length})`,
    `          ${system.advice(book, hasTeams)}`,
  ];
}

const listsOf = ({ unmatched, replaced, byName }: Filled): string[] =>
  Object.entries({
    "Not filled in:": unmatched,
    "Replaced:": replaced,
    "Matched by name alone:": byName,
  })
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => [title, ...lines].join("\n  "));
