// Applies marks.csv to a stored class, and writes its grades, pages and uploads. No program is run.

import { join } from "node:path";
import { writeWhole } from "@goldleaf/base";
import {
  type FeedbackZip,
  type Filled,
  type FillOptions,
  feedbackZip,
  fillGradebook,
  type Gradebook,
  systemOf,
} from "#lms";
import type { MarkingScheme, Report } from "#model";
import { classFiles, submissionNames } from "#report";
import { assignMarks } from "./assign-marks.ts";
import { changesOf } from "./changes.ts";
import { ClassStore } from "./class-store.ts";
import { applyMarksAndLateness } from "./final-grades.ts";
import { MarksFile } from "./marks-file.ts";
import { mixedChecksWarnings } from "./one-set-of-checks.ts";
import type { OutFolder } from "./out-folder.ts";
import type { StoredClass } from "./stored-class.ts";

export interface PublishRequest extends FillOptions {
  book?: Gradebook;
  warn(message: string): void;
}

/** What was written, for the command to tell. */
export interface Publication {
  report: Report;
  filled?: Filled;
  zip?: FeedbackZip;
}

/** Throws if any cell is bad, naming them all. */
export const readMarks = (out: OutFolder, scheme: MarkingScheme): MarksFile =>
  new MarksFile(join(out.dir, "marks.csv"), scheme);

/** The folder must be claimed. */
export async function publish(
  stored: StoredClass,
  out: OutFolder,
  request: PublishRequest,
): Promise<Publication> {
  const { book, release = false, warn } = request;
  const store = new ClassStore(out.dir);
  const marks = readMarks(out, stored.scheme);
  const assigned = assignMarks(marks, stored.results);
  writeWhole(join(out.dir, "marks.csv"), assigned.bytes);

  const { results, untimed } = applyMarksAndLateness(stored, assigned);
  const before = store.readPublished();
  const warnings = [...(stored.warnings ?? []), ...mixedChecksWarnings(stored)];
  const report: Report = {
    ...stored,
    results,
    warnings,
    changes: before && changesOf(before, results),
  };
  const filled = book && fillGradebook(book, results, request);
  const zip = await feedbackZip(results, release, filled);

  out.replaceWith(
    (function* () {
      yield* stored.fixedFiles;
      yield* classFiles(report, release);
      if (filled) yield ["gradebook.csv", filled.bytes];
      if (zip) yield ["upload-feedback.zip", zip.bytes];
    })(),
  );
  store.writePublished(results);

  [...warnings, ...marks.warnings].forEach(warn);
  if (marks.lostColumns.length > 0)
    warn(
      `marks.csv had lost these columns, which are back but empty: ${marks.lostColumns.join(", ")}`,
    );
  if (assigned.unused.length > 0)
    warn(
      `marks.csv keeps entries that fit no submission of this run: ${submissionNames(assigned.unused)}`,
    );
  if (untimed.length > 0) {
    const where = book ? undefined : systemOf(untimed[0] ?? {})?.whereTimesAre;
    warn(
      `no time is known, so no lateness is charged, for: ${submissionNames(untimed)}.${where ? ` ${where}` : ""}`,
    );
  }
  if (zip?.lacking.length)
    warn(`no feedback file can be uploaded for: ${submissionNames(zip.lacking)}`);
  return { report, filled, zip };
}
