// A layout cuts the lines of a file into parts: single lines, and lists of lines or of blocks.
import { allLearned, type Form, literal, sequence } from "../form.ts";
import { withCounts } from "../lines/cells.ts";
import { learnLine } from "../lines/line.ts";
import type { Position, Sample, Sizes } from "../samples.ts";

/** How far one case has been read. */
export interface Cursor {
  lines: string[];
  at: number;
  source: number;
  sizes: Sizes;
}

/** A part takes its lines from every case, and then learns its form from them. */
export interface Part {
  /** Returns false if the case's next lines do not fit this part. */
  take(cursor: Cursor): boolean;
  learn(): Form | undefined;
}

/** A guess at what comes next. */
export type Plan = (position: Position) => Part;

/** The cost in bits of each further kind of line, so that a coincidence is not enough to add one. */
const bitsPerLine = 24;

/** A line with more cells than this is treated as data, and not as a header with counts. */
const maxHeaderCells = 4;

/** The id of the value in a line's column, as the shapes of lines name it. */
export const cellId = (line: string, column: number, cells: number): string =>
  cells === 1 ? line : `${line}.${column}`;

export const oneLine: Plan = (position) => {
  const samples: Sample[] = [];
  return {
    take(cursor) {
      const { lines, at, source, sizes } = cursor;
      const text = lines[at];
      if (text === undefined) return false;
      samples.push({ text, source, sizes });
      const cells = text.split(/, ?|[ \t]/);
      const header = cells.length > maxHeaderCells ? [] : cells;
      const length = { value: text === "" ? 0 : cells.length, isList: true };
      const withLength = new Map(sizes).set(`${position.id}.list`, length);
      cursor.sizes = withCounts(withLength, header, (column) =>
        cellId(position.id, column, cells.length),
      );
      cursor.at++;
      return true;
    },
    learn() {
      const form = samples.length > 0 ? learnLine(samples, position) : undefined;
      return form && sequence([form, { ...literal("\n"), bits: bitsPerLine }]);
    },
  };
};

export const exactLine =
  (text: string): Plan =>
  () => ({
    take: (cursor) => cursor.lines[cursor.at++] === text,
    learn: () => literal(`${text}\n`),
  });

export function inTurn(parts: Part[]): Part {
  return {
    take: (cursor) => parts.every((part) => part.take(cursor)),
    learn() {
      const forms = allLearned(parts.map((part) => part.learn()));
      return forms && (forms.length === 1 ? forms[0] : sequence(forms));
    },
  };
}

/** The id of a block's first line. */
export const headerOf = ({ id }: Position): string => `${id}/0`;

export const block =
  (plans: Plan[]): Plan =>
  (position) =>
    inTurn(plans.map((plan, index) => plan({ ...position, id: `${position.id}/${index}` })));
