// The cells of nbgrader's source notebooks, and the students' version of them.
import { GraderError } from "@goldleaf/base";
import type { Delimiters } from "./nbgrader-config.ts";

interface Marks {
  grade?: boolean;
  solution?: boolean;
  locked?: boolean;
  task?: boolean;
  grade_id?: string;
  points?: number | string;
}

export interface Cell {
  cell_type: string;
  source: string | string[];
  metadata?: { nbgrader?: Marks };
}

export interface SourceNotebook {
  cells: Cell[];
  metadata?: { kernelspec?: { language?: string } };
}

export const marksOf = (cell: Cell): Marks => cell.metadata?.nbgrader ?? {};
export const sourceOf = (cell: Cell): string => [cell.source].flat().join("");

export function isTestCell(cell: Cell): boolean {
  const { grade, solution } = marksOf(cell);
  return cell.cell_type === "code" && Boolean(grade) && !solution;
}

export const isMarkedByHand = (cell: Cell): boolean =>
  Boolean(marksOf(cell).task || (marksOf(cell).grade && !isTestCell(cell)));

/** The cell's text without its answers, its hidden tests and its mark scheme. `place` names the cell. */
export function studentsText(cell: Cell, delimiters: Delimiters, place: string): string {
  const stub =
    cell.cell_type === "code"
      ? ["# YOUR CODE HERE", "raise NotImplementedError()"]
      : ["YOUR ANSWER HERE"];
  const source = sourceOf(cell);
  if (marksOf(cell).solution && !source.includes(delimiters.solution[0])) return stub.join("\n");
  const kept: string[] = [];
  let open: [string, string] | undefined;
  for (const line of source.split("\n")) {
    if (open) {
      if (line.includes(open[1])) open = undefined;
      continue;
    }
    open = Object.values(delimiters).find(([begin]) => line.includes(begin));
    if (open === undefined) kept.push(line);
    if (open === delimiters.solution)
      kept.push(...stub.map((text) => `${/^\s*/.exec(line)?.[0]}${text}`));
  }
  if (open) throw new GraderError(`${place} has ${open[0]}, but no ${open[1]} after it`);
  return kept.join("\n");
}

/**
 * Makes the students' version of a notebook. Saved outputs are removed too, since they show the
 * answers.
 */
export function studentsNotebook(
  notebook: SourceNotebook,
  delimiters: Delimiters,
  path: string,
): string {
  const cells = notebook.cells.map((cell, at) => {
    const source = studentsText(cell, delimiters, `cell ${at + 1} of ${path}`);
    return {
      ...cell,
      source: source.split(/(?<=\n)/),
      ...(cell.cell_type === "code" && { outputs: [], execution_count: null }),
      ...(source !== sourceOf(cell) &&
        !source.includes("attachment:") && { attachments: undefined }),
    };
  });
  // The state of widgets is saved output too.
  const metadata = { ...notebook.metadata, widgets: undefined };
  return `${JSON.stringify({ ...notebook, cells, metadata }, null, 1)}\n`;
}
