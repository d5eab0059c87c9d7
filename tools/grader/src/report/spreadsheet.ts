import { cut, printableLine } from "@goldleaf/base";
import { stringify } from "csv-stringify/sync";

/**
 * CSV in which a spreadsheet never reads a user's text as a formula. A cell with a `;` is quoted, because
 * Excel splits cells there in some locales.
 */
export const csvRows = (rows: unknown[][], delimiter = ","): string =>
  stringify(rows, {
    delimiter,
    escape_formulas: true,
    quoted_match: /[;,]/,
    cast: { string: (text) => cut(printableLine(text), 300) },
  });

/** The byte-order mark makes Excel read the file as UTF-8. */
export const csvFile = (rows: unknown[][]): string => `\uFEFF${csvRows(rows)}`;
