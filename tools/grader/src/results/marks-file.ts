// marks.csv. People edit it, so Goldleaf changes only its own cells, and those that a marker edits on the
// marking page.
import { isAscii } from "node:buffer";
import { existsSync } from "node:fs";
import {
  type Cell,
  type Edit,
  GraderError,
  guess,
  openSheet,
  readSheet,
  type Sheet,
} from "@goldleaf/base";
import { type MarkingScheme, type Marks, marksColumns, type Warning } from "#model";
import { csvRows } from "#report";
import { manualGroups, marksIn } from "./marks-cells.ts";

export interface MarksRow {
  /** As a spreadsheet numbers it. */
  number: number;
  submission: string;
  keys: string[];
  /** The submission that was there when the row was marked. */
  handIn: string;
  marks: Marks;
  warnings: Warning[];
  /** The text in a column, which is empty if there is none. */
  cell(column: string): string;
  cells: Cell[];
}

/** The cells that are Goldleaf's to write. */
export type OwnCells = Record<(typeof marksColumns)["who" | "bookkeeping"][number], string>;

const plain = (name: string) =>
  name.normalize().toLowerCase().replace(/^'/, "").replace(/\s+/g, "_");

export class MarksFile {
  readonly rows: MarksRow[];
  /** About columns whose entries would go unused. */
  readonly warnings: string[];
  readonly #sheet: Sheet;
  readonly #header: Cell[];
  readonly #wanted: string[];
  readonly #places = new Map<string, number>();

  /** Throws if any cell is bad, naming them all. A file that does not exist has no rows. */
  constructor(file: string, scheme: MarkingScheme) {
    const { who, entries, bookkeeping } = marksColumns;
    const groups = manualGroups(scheme.groups).map(({ name }) => name);
    const others = entries.filter((entry) => !groups.some((group) => plain(group) === entry));
    this.#wanted = [...who, ...groups, ...others, ...bookkeeping];
    const empty = () => findHeader(readSheet(Buffer.from("\uFEFFsubmission\n"), ","));
    const found = existsSync(file) ? openSheet(file, findHeader) : empty();
    if (found === undefined) {
      const advice = "put its first row back, or move the file away to start afresh";
      throw new GraderError(`${file}: no row has the heading "submission"; ${advice}`);
    }
    const { sheet, at } = found;
    [this.#sheet, this.#header] = [sheet, sheet.rows[at] ?? []];

    const mistakes = this.#wanted
      .filter((name) => this.#header.filter(({ value }) => plain(value) === plain(name)).length > 1)
      .map((name) => `${file}: two columns are named "${name}"`);
    this.rows = [...sheet.rows.entries()].slice(at + 1).flatMap(([index, cells]) => {
      if (cells.every(({ value }) => value === "")) return [];
      // A quote keeps a spreadsheet from taking a comment for a formula, and is no part of it.
      const cell = (column: string) =>
        (cells[this.#placeOf(column)]?.value ?? "").replace(
          column === "comment" ? /^'(?=[-=+@])/ : /^/,
          "",
        );
      const place = `${file}: row ${index + 1} (${cell("submission") || "no submission"})`;
      const refuse = (column: string, problem: string) =>
        void mistakes.push(`${place}, column ${column}: ${problem}`);
      // An unquoted comma has pushed the cells after it into the wrong columns.
      const keys = cell("student_key").split(" ").filter(Boolean);
      if (keys.some((key) => !/^[a-z]+:\S*$/.test(key)) || /:/.test(cell("hand_in")))
        mistakes.push(
          `${place}: its cells have shifted; put quotes around a cell that holds a "${sheet.delimiter}"`,
        );
      const warnings: Warning[] = [];
      const warn = (warning: Warning) => void warnings.push(warning);
      const marks = marksIn({ cell, refuse, warn, isUnicode: sheet.isUnicode }, scheme);
      return {
        number: index + 1,
        submission: cell("submission"),
        keys,
        handIn: cell("hand_in"),
        marks,
        warnings,
        cell,
        cells,
      };
    });
    if (mistakes.length > 0) throw new GraderError(mistakes.join("\n"));

    const missing = this.#wanted.filter((name) => this.#placeOf(name) === -1);
    this.warnings = this.#header.flatMap(({ value: name }, column) => {
      const isUnknown = !this.#wanted.some((wanted) => plain(wanted) === plain(name));
      if (!isUnknown || !this.rows.some(({ cells }) => cells[column]?.value)) return [];
      const meant = guess(name, missing.length > 0 ? missing : this.#wanted);
      return `${file}: the column "${name}" counts for nothing${meant ? `; is it "${meant}"?` : ""}`;
    });
  }

  /** The columns that a file of Goldleaf's making has lost, with whatever they held. */
  get lostColumns(): string[] {
    const isOurs = this.rows.some(({ keys }) => keys.length > 0);
    // A file of an earlier release never had the column "excused".
    const isLost = (name: string) => name !== "excused" && this.#placeOf(name) === -1;
    return isOurs ? marksColumns.entries.filter(isLost) : [];
  }

  get isUnicode(): boolean {
    return this.#sheet.isUnicode;
  }

  /** The file with these cells of one row replaced. It must have been `updated`, so that they exist. */
  withCells({ cells }: MarksRow, values: Map<string, string>): Buffer {
    const changes = [...values].map(([column, value]): [Cell, string] => {
      const isNumber = column !== "comment" && this.#sheet.delimiter === ";";
      const text = column === "comment" ? value.replace(/^[-=+@]/, "'$&") : value;
      return [cells[this.#placeOf(column)] as Cell, isNumber ? text.replace(".", ",") : text];
    });
    const [before, after] = [this.#sheet.with(new Map()), this.#sheet.with(new Map(changes))];
    // Without a byte-order mark, Excel would misread the first letter outside ASCII.
    return isAscii(before) && !isAscii(after)
      ? Buffer.concat([Buffer.from("\uFEFF"), after])
      : after;
  }

  /** The file with the columns that it lacks, these rows' own cells, and a new row for each of `added`. */
  updated(changed: Map<MarksRow, Partial<OwnCells>>, added: OwnCells[]): Buffer {
    const { rows: all, delimiter } = this.#sheet;
    const below = all.slice(all.indexOf(this.#header));
    const width = below.reduce((most, { length }) => Math.max(most, length), 0);
    const missing = this.#wanted.filter((name) => this.#placeOf(name) === -1);
    const names = Array.from({ length: width }, (_, at) => plain(this.#header[at]?.value ?? ""));
    names.push(...missing.map(plain));
    const textOf = (values: unknown[]) => csvRows([values], delimiter).slice(0, -1);
    const valueIn = (own: Partial<OwnCells>, name: string) =>
      Object.hasOwn(own, name) ? own[name as keyof OwnCells] : undefined;
    const append = (cells: Cell[], values: unknown[]): Edit => {
      const end = cells.at(-1)?.end ?? 0;
      return { start: end, end, text: values.map((cell) => delimiter + textOf([cell])).join("") };
    };

    const edits = [append(this.#header, [...Array(width - this.#header.length), ...missing])];
    for (const [{ cells }, own] of changed) {
      const values = names.map((name) => valueIn(own, name));
      edits.push(append(cells, values.slice(cells.length)));
      for (const [at, cell] of cells.entries()) {
        if (values[at] !== undefined && values[at] !== cell.value)
          edits.push({ ...cell, text: textOf([values[at]]) });
      }
    }
    const last = (this.rows.at(-1)?.cells ?? this.#header).at(-1)?.end ?? 0;
    const lines = added.map(
      (own) => this.#sheet.lineEnd + textOf(names.map((name) => valueIn(own, name))),
    );
    return this.#sheet.spliced([...edits, { start: last, end: last, text: lines.join("") }]);
  }

  #placeOf(column: string): number {
    if (!this.#places.has(column))
      this.#places.set(
        column,
        this.#header.findIndex(({ value }) => plain(value) === plain(column)),
      );
    return this.#places.get(column) as number;
  }
}

function findHeader(sheet: Sheet) {
  const at = sheet.rows.findIndex((row) => row.some(({ value }) => plain(value) === "submission"));
  // With the wrong delimiter a whole line is one cell, and so is never this word alone.
  return at === -1 ? undefined : { sheet, at };
}
