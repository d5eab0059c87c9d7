// What `grade class` and `grade publish` share: their flags for publishing, and what they say at the end.

import { join } from "node:path";
import { count, GraderError } from "@goldleaf/base";
import { quote } from "shlex";
import { isEverReleased } from "#disclosure";
import { type Filled, type Gradebook, readGradebook } from "#lms";
import type { MarkingScheme } from "#model";
import { describeSuggested, isUngraded, renderClass } from "#report";
import {
  gradedGroups,
  type OutFolder,
  type Publication,
  type PublishRequest,
  publish,
  type StoredClass,
} from "#results";
import { fullMarks } from "#score";
import type { OutputFlags } from "./flags.ts";
import { deliver, tell, warn } from "./output.ts";

export interface PublishFlags extends OutputFlags {
  release?: boolean;
  gradebook?: string;
  column?: string;
  keepGrades?: boolean;
}

/**
 * Reads the gradebook, if the flags name one. With `copy`, those bytes are read in place of the file. Throws
 * if the gradebook or the flags are at fault.
 */
export function publishRequestOf(
  flags: PublishFlags,
  scheme: MarkingScheme,
  copy?: Buffer,
): PublishRequest {
  const { release, gradebook, column, keepGrades } = flags;
  if (gradebook === undefined && (column !== undefined || keepGrades))
    throw new GraderError(`${keepGrades ? "--keep-grades" : "--column"} needs --gradebook`);
  const wanted = {
    column,
    titles: [scheme.title, scheme.name],
    maxScore: fullMarks(gradedGroups(scheme)),
    warn,
  };
  const book = gradebook === undefined ? undefined : readGradebook(gradebook, wanted, copy);
  return { book, release, keepGrades, warn };
}

/** Publishes the class, says what was written, and returns the exit status. */
export async function publishAndTell(
  stored: StoredClass,
  out: OutFolder,
  request: PublishRequest,
  flags: OutputFlags,
) {
  const publication = await publish(stored, out, request);
  const { report, filled } = publication;
  if (filled) listsOf(filled).forEach(tell);
  const files = fileLines(publication, out.dir, request);
  deliver(report, flags, { render: (_, color) => renderClass(report, color, files) });
  return report.results.some(isUngraded) ? 2 : 0;
}

export function fileLines(
  { report, filled, zip, accepted }: Publication,
  dir: string,
  { book, release }: PublishRequest,
): string[] {
  const at = (name: string) => join(dir, name);
  const hasHidden =
    !release && report.results[0]?.checks.some((check) => check.hidden && isEverReleased(check));
  const isAllBlank = report.results.every(({ score }) => score === null);
  const cases = [
    ...(report.suggested?.length ? [describeSuggested(report.suggested)] : []),
    ...(accepted > 0
      ? [`${count(accepted, "case")} from questions that you answered with yes`]
      : []),
  ];
  return [
    `Overview  ${at("index.html")}`,
    `Grades    ${at("grades.csv")}`,
    `Marks     grade mark ${quote(dir)}  (or edit ${at("marks.csv")}, and run: grade publish ${quote(dir)})`,
    `Feedback  ${at("feedback/")}${hasHidden ? "  (--release adds the hidden groups)" : ""}`,
    report.history?.length && `Changes   ${at("changes.csv")}`,
    cases.length > 0 && `Cases     ${at("suggested-cases/")}  (${cases.join("; ")})`,
    report.questions?.length &&
      `Questions grade mark ${quote(dir)}, and press q  (each is also a case in ${at("questions/")})`,
    report.similar && `Similar   ${at("similarity.html")}`,
    ...(book && filled ? uploadLines(dir, book, filled) : []),
    ...(zip && !isAllBlank
      ? [`Upload    ${at("upload-feedback.zip")}`, `          ${zip.advice}`]
      : []),
  ].filter((line) => typeof line === "string");
}

function uploadLines(dir: string, book: Gradebook, { count: filled, uploads }: Filled): string[] {
  const { format, table, column, students } = book;
  const title = format.plainName(table.names[column] ?? "");
  if (filled === 0)
    return [
      `Upload    Nothing yet, since "${title}" is filled in for nobody. Publish again when there are scores.`,
    ];
  const tally = `  ("${title}" filled in for ${filled} of ${students.length})`;
  return uploads.flatMap(({ name, advice }, at) => [
    `Upload    ${join(dir, name)}${at === 0 ? tally : ""}`,
    `          ${advice}`,
  ]);
}

export const listsOf = ({ unmatched, replaced, capped, byName }: Filled): string[] =>
  Object.entries({
    "Not filled in:": unmatched,
    "Replaced:": replaced,
    "Capped, since a grade over the maximum would be dropped:": capped,
    "Matched by name alone:": byName,
  })
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => [title, ...lines].join("\n  "));
