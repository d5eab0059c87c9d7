// Gradescope's export has a folder for each submission, and submission_metadata.yml says whose each is.

import { asIso, decodeFile, GraderError, zoneOf } from "@goldleaf/base";
import { parse, type YAMLError } from "yaml";
import * as z from "zod";
import type { Origin } from "#model";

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
  // Real exports have stray `...` lines, which would end the document.
  const yaml = decodeFile(bytes).replace(/^(\.\.\.|---)\s*?$/gm, "");
  const short = withoutResults(yaml);
  // A YAML alias may refer to an anchor in the test output that was blanked. Then parse it all.
  const entries = Object.entries(
    metadata.catch({}).parse(load(/ \*\w+$/m.test(short) ? yaml : short)),
  );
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

/** Every value is read as text, so that an id keeps its leading zeros. */
function load(yaml: string): unknown {
  try {
    return parse(yaml, {
      schema: "failsafe",
      uniqueKeys: false,
      maxAliasCount: -1,
      logLevel: "error",
    });
  } catch (error) {
    const line = (error as YAMLError).linePos?.[0].line ?? 1;
    throw new GraderError(`${metadataName}:${line}: damaged; export it again`);
  }
}

/** Blanks the old test output, which can run to many megabytes and is slow to parse. */
function withoutResults(yaml: string): string {
  let wanted = true;
  const keep = (line: string) => {
    if (/^\S/.test(line)) wanted = true;
    else if (/^ {2}["':]/.test(line)) wanted = !/^ {2}["']?:(results|history)\b/.test(line);
    return wanted ? line : "";
  };
  return yaml.split(/\r?\n/).map(keep).join("\n");
}

/** Ruby writes `2027-02-03 17:15:00.000000000 Z`. */
function timeOf(written: string | undefined): string | undefined {
  const time = asIso(written ?? "");
  return time && zoneOf(time) ? new Date(time).toISOString() : (time ?? written);
}
