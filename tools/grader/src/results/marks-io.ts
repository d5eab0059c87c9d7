// Reading and writing an --out folder's marks.csv.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeWhole } from "@goldleaf/base";
import type { MarkingScheme } from "#model";
import { MarksFile } from "./marks-file.ts";

/** Throws if any cell is bad, naming them all. */
export const readMarks = (dir: string, scheme: MarkingScheme): MarksFile =>
  new MarksFile(join(dir, "marks.csv"), scheme);

/** A file that would not change is left alone, since a spreadsheet may have it open. */
export function writeMarks(dir: string, bytes: Buffer): boolean {
  const file = join(dir, "marks.csv");
  const isChanged = !existsSync(file) || !readFileSync(file).equals(bytes);
  if (isChanged) writeWhole(file, bytes);
  return isChanged;
}
