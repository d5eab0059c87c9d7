// Saves one edit. Each file is read, changed and replaced whole, under a lock that publishing shares.

import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeWhole } from "@goldleaf/base";
import { marksColumns, type Warning } from "#model";
import { describeWarning } from "#report";
import {
  type Answer,
  acceptedFiles,
  handInCell,
  hasJudged,
  type MarksRow,
  marksIn,
  withMarksLock,
  writeMarking,
  writeMarks,
} from "#results";
import { applyEdit } from "./apply/apply-edit.ts";
import { studentOf } from "./apply/entries.ts";
import { type Edit, type EditOf, Refusal } from "./edits.ts";
import type { MarkedClass } from "./marked-class.ts";
import type { Snapshot } from "./snapshot.ts";

/** No page has more edits waiting than this. */
const editsRemembered = 2000;

/**
 * When this returns, the edit is on disk. After a Refusal, retrying is useless. After other errors it may
 * work.
 */
export const saveEdit = (edit: Edit, marked: MarkedClass): Promise<void> =>
  withMarksLock(marked.dir, () => {
    const inSheet = edit.kind === "cell" || edit.kind === "keep" ? edit : undefined;
    marked.forgetMarks();
    // The student may have no row yet, or the file may lack a column.
    if (inSheet && writeMarks(marked.dir, marked.read().rows.bytes)) marked.forgetMarks();
    const now = marked.read();
    const { applied = [] } = now.marking;
    if (edit.editId !== undefined && applied.includes(edit.editId)) return;
    // To take back what was never saved could erase the same mark by somebody else.
    if (edit.undoes !== undefined && !applied.includes(edit.undoes)) return;
    const marking = applyEdit(edit, now, { by: edit.by, at: new Date().toISOString() });
    if (inSheet) {
      const row = now.rows.rowOf.get(studentOf(inSheet.student, now)) as MarksRow;
      writeMarks(marked.dir, now.file.withCells(row, cellsToWrite(inSheet, row, now)));
    }
    writeMarking(marked.dir, {
      ...marking,
      applied: [...applied, edit.editId ?? []].flat().slice(-editsRemembered),
    });
    marked.forgetMarks();
    if (edit.kind === "answer") updateSuggested(marked.dir, now.marking.answers, marking.answers);
  });

function cellsToWrite(
  edit: EditOf<"cell" | "keep">,
  row: MarksRow,
  now: Snapshot,
): Map<string, string> {
  const handIn: [string, string] = ["hand_in", handInCell(edit.handIn)];
  if (edit.kind === "keep") {
    const { kept } = now.entries.entryOf.get(studentOf(edit.student, now)) ?? {};
    return new Map([edit.isOn === false ? ["hand_in", kept?.handInCell ?? row.handIn] : handIn]);
  }

  const { column, text } = edit;
  if (![...marksColumns.entries, ...now.manual.map(({ name }) => name)].includes(column))
    throw new Refusal(`marks.csv has no column "${column}" for marks`);
  const refuse = (_: string, problem: string): never => {
    throw new Refusal(problem);
  };
  const warn = (warning: Warning) => refuse(column, describeWarning(warning));
  const cell = (name: string) => (name === column ? text : "");
  marksIn({ cell, refuse, warn, isUnicode: now.file.isUnicode }, now.stored.scheme);

  // Marks from before a new submission stay flagged until somebody keeps them.
  const isOnEarlierScreen = edit.handIn !== studentOf(edit.student, now).handIn;
  return new Map([[column, text], ...(isOnEarlierScreen || !hasJudged(row.marks) ? [handIn] : [])]);
}

/** A yes shows in suggested-cases/ at once. Taking it back removes the files that nobody has changed. */
function updateSuggested(dir: string, before: Answer[], after: Answer[]): void {
  const [had, has] = [new Map(acceptedFiles(before)), new Map(acceptedFiles(after))];
  for (const [name, bytes] of has) if (!had.has(name)) writeWhole(join(dir, name), bytes);
  for (const [name, bytes] of had) {
    const path = join(dir, name);
    if (has.has(name) || !existsSync(path) || !readFileSync(path).equals(bytes)) continue;
    rmSync(path);
    for (let at = dirname(path); readdirSync(at).length === 0; at = dirname(at)) rmdirSync(at);
  }
}
