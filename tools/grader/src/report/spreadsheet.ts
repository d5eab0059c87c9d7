import { cut, printableLine } from "@goldleaf/base";
import { stringify } from "csv-stringify/sync";

/** CSV in which users' text stays text. Quotes keep a `;` from starting a cell where Excel splits there. */
export const csvRows = (rows: unknown[][], delimiter = ","): string =>
  stringify(rows, {
    delimiter,
    escape_formulas: true,
    quoted_match: /[;,]/,
    cast: { string: (text) => cut(printableLine(text), 300) },
  });

/** The mark makes Excel read UTF-8. */
export const csvFile = (rows: unknown[][]): string => `\uFEFF${csvRows(rows)}`;
