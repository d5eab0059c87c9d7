// Reads and edits a CSV file that comes from a spreadsheet and must open in one again.
import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { CsvError, parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { GraderError } from "./errors.ts";
import { MiB } from "./tree.ts";

export interface Cell {
  /** Without quotes and without white space at its ends. */
  value: string;
  /** The cell's position in the file's text. */
  start: number;
  end: number;
}

export interface Sheet {
  delimiter: string;
  lineEnd: string;
  /** If false, the file is in an unknown code page, and only its ASCII characters can be trusted. */
  isUnicode: boolean;
  rows: Cell[][];
  /** The file's bytes with these cells replaced, and everything else unchanged. */
  with(changes: Map<Cell, string>): Buffer;
  /** The file's bytes with raw text inserted at these positions. */
  spliced(edits: Edit[]): Buffer;
  /** Encodes a text in the file's encoding. */
  encode(text: string): Buffer;
}

export type Edit = Pick<Cell, "start" | "end"> & { text: string };

const maxMiB = 32;

/**
 * Excel's delimiter depends on the region, so each is tried until `recognise` accepts the sheet.
 * Returns undefined if it never does.
 */
export function openSheet<T>(
  file: string,
  recognise: (sheet: Sheet) => T | undefined,
  bytes = bytesOfSheet(file),
) {
  if (/^(504b0304|d0cf11e0)/.test(bytes.toString("hex", 0, 4)))
    throw new GraderError(`${file}: this is a workbook or a zip; open it and save it as CSV`);

  const errorLines: number[] = [];
  let isWellFormed = false;
  for (const delimiter of [",", ";", "\t"]) {
    try {
      const sheet = readSheet(bytes, delimiter);
      const found = recognise(sheet);
      if (found !== undefined) return found;
      isWellFormed ||= (sheet.rows[0]?.length ?? 0) > 1;
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      errorLines.push(Number(error.lines));
    }
  }
  // A wrong delimiter fails at the first quoted cell, so report the attempt that got furthest.
  const line = Math.max(...errorLines);
  if (!isWellFormed && (errorLines.length === 3 || line > 3))
    throw new GraderError(`${file}:${line}: a quote is out of place`);
  return undefined;
}

function bytesOfSheet(file: string): Buffer {
  const stats = statSync(file);
  if (stats.isDirectory() || stats.size > maxMiB * MiB)
    throw new GraderError(`${file}: this must be a CSV file of at most ${maxMiB} MiB`);
  return readFileSync(file);
}

/** Throws csv-parse's error if the file is not valid CSV with this delimiter. */
export function readSheet(bytes: Buffer, delimiter: string): Sheet {
  // Latin-1 stands for any of Excel's code pages: it gives back every byte as it was.
  const marked = getBOMEncoding(bytes);
  const encoding = marked?.startsWith("utf-16") ? "utf16le" : isUtf8(bytes) ? "utf8" : "latin1";
  const ordered = (some: Buffer) => (marked === "utf-16be" ? Buffer.from(some).swap16() : some);
  const text = ordered(bytes).toString(encoding);
  const isUnicode = encoding !== "latin1";
  const bytesOf = (whole: string) =>
    ordered(Buffer.from(isUnicode ? whole : whole.replace(/[^\0-\xff]/gu, "?"), encoding));

  const mark = /^(\uFEFF|ï»¿)?/.exec(text)?.[0] ?? "";
  let at = mark.length;
  const options = { delimiter, relax_column_count: true, record_delimiter: ["\r\n", "\n", "\r"] };
  const rows = parse(text.slice(at), options).map((record) =>
    record.map((value): Cell => {
      const start = at;
      const end =
        start + (text[start] === '"' ? value.replaceAll('"', '""').length + 2 : value.length);
      at = end + (text.startsWith("\r\n", end) ? 2 : 1);
      return { value: value.trim(), start, end };
    }),
  );

  function spliced(edits: Edit[]): Buffer {
    let [result, copied] = ["", 0];
    for (const { start, end, text: put } of edits.toSorted(
      (a, b) => a.start - b.start || a.end - b.end,
    )) {
      result += text.slice(copied, start) + put;
      copied = end;
    }
    return bytesOf(result + text.slice(copied));
  }
  const cellText = (value: string) =>
    stringify([[value]], { delimiter, eof: false, quoted_match: /[\r\n;,\t]./s });
  return {
    delimiter,
    isUnicode,
    rows,
    spliced,
    lineEnd: /\r\n|\r|\n/.exec(text)?.[0] ?? "\n",
    with: (changes) =>
      spliced([...changes].map(([cell, value]) => ({ ...cell, text: cellText(value) }))),
    encode: (other) => bytesOf(mark + other),
  };
}
