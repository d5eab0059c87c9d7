// Gradescope's export: a folder a submission, and submission_metadata.yml to say whose each is.
import { parseDocument } from "yaml";
import * as z from "zod";
import { GraderError } from "../base/errors.ts";
import { decodeFile } from "../base/text.ts";
import type { Origin } from "../report/model.ts";

export const metadataName = "submission_metadata.yml";

const text = z.string().optional();
const submitter = z.object({ ":name": text, ":sid": text, ":email": text });
const metadata = z.record(
  z.string(),
  z
    .object({ ":submitters": z.array(submitter).catch([]), ":created_at": text })
    .catch({ ":submitters": [] }),
);

/** By the name of the submission's folder. */
export function readMetadata(bytes: Buffer): Map<string, Origin> {
  // Every value is read as text, so that an id keeps its leading zeros.
  const document = parseDocument(wantedLines(decodeFile(bytes)), {
    schema: "failsafe",
    uniqueKeys: false,
  });
  const [error] = document.errors;
  if (error)
    throw new GraderError(`${metadataName}:${error.linePos?.[0].line}: damaged; export it again`);

  const entries = Object.entries(metadata.catch({}).parse(document.toJS()));
  return new Map(
    entries.map(([folder, entry]) => {
      const people = entry[":submitters"].map((person) => ({
        name: person[":name"] || undefined,
        id: person[":sid"] || undefined,
        email: person[":email"] || undefined,
      }));
      return [folder, { source: "gradescope", people, submittedAt: timeOf(entry[":created_at"]) }];
    }),
  );
}

/**
 * Blanks all but the names, submitters and dates. The rest is old test output, which can run to
 * many megabytes, and real exports have stray `...` lines that would end the document.
 */
function wantedLines(yaml: string): string {
  let wanted = true;
  const keep = (line: string) => {
    if (/^(\.\.\.|---)/.test(line)) return "";
    if (/^\S/.test(line)) wanted = true;
    else if (/^ {2}["':]/.test(line)) wanted = !/^ {2}["']?:(results|history)\b/.test(line);
    return wanted ? line : "";
  };
  return yaml.split(/\r?\n/).map(keep).join("\n");
}

/** Ruby writes `2027-02-03 17:15:00.000000000 Z`. */
function timeOf(written: string | undefined): string | undefined {
  const time = new Date(written?.replace(" ", "T").replace(" ", "") ?? "");
  return Number.isNaN(time.getTime()) ? written : time.toISOString();
}
