// A CSV file in which single cells can be changed, while every other byte stays as it came.
import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";

export interface Cell {
  /** Without quotes and without white space at its ends. */
  value: string;
  start: number;
  end: number;
}

export interface Sheet {
  delimiter: string;
  rows: Cell[][];
  /** The file's bytes with these cells replaced. */
  with(changes: Map<Cell, string>): Buffer;
}

/** Throws csv-parse's error if the file is no CSV with this delimiter. */
export function readSheet(bytes: Buffer, delimiter: string): Sheet {
  // Latin-1 stands for any of Excel's code pages: it gives back every byte as it was.
  const marked = getBOMEncoding(bytes);
  const encoding = marked?.startsWith("utf-16") ? "utf16le" : isUtf8(bytes) ? "utf8" : "latin1";
  const ordered = (some: Buffer) => (marked === "utf-16be" ? Buffer.from(some).swap16() : some);
  const text = ordered(bytes).toString(encoding);

  let at = /^(\uFEFF|ï»¿)?/.exec(text)?.[0].length ?? 0;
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

  function withChanges(changes: Map<Cell, string>): Buffer {
    let result = "";
    let copied = 0;
    for (const [{ start, end }, value] of [...changes].sort(([a], [b]) => a.start - b.start)) {
      result += text.slice(copied, start) + stringify([[value]], { delimiter, eof: false });
      copied = end;
    }
    return ordered(Buffer.from(result + text.slice(copied), encoding));
  }
  return { delimiter, rows, with: withChanges };
}
