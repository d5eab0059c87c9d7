// Reads the text of a Jupyter notebook. A place in a notebook is given by a cell and a line.
import { decodeFile } from "@goldleaf/base";

interface StoredCell {
  cell_type: string;
  source?: string | string[];
  /** The code of a cell in version 3 of the format, which also has `worksheets`. */
  input?: string | string[];
}

/**
 * A damaged notebook has no cells, and plain Python that is saved as a notebook has one.
 * drivers/notebook must count the cells in the same way.
 */
export function cellsOfNotebook(text: string): { text: string; isProse: boolean }[] {
  if (!text.trimStart().startsWith("{")) return [{ text, isProse: false }];
  try {
    const notebook = JSON.parse(text.trimStart());
    const sheets: { cells: StoredCell[] }[] = notebook.worksheets ?? [notebook];
    return sheets
      .flatMap(({ cells }) => cells)
      .map(({ cell_type, source, input }) => ({
        text: [source ?? input].flat().join(""),
        isProse: cell_type !== "code",
      }));
  } catch {
    return [];
  }
}

/** The code of each cell, which is empty for one that holds prose. */
const cellsOf = (notebook: string) =>
  cellsOfNotebook(notebook).map(({ text, isProse }) => (isProse ? "" : text));

/**
 * Joins a notebook's code into one text, with a comment before each cell. The text is searched and
 * compared, but never run.
 */
export function codeOfNotebook(path: string, text: string): string | undefined {
  if (!path.endsWith(".ipynb")) return undefined;
  const cells = cellsOf(text).map(
    (code, at) => code && `# Cell ${at + 1}\n${code.replace(/^[ \t]*(%|![^=])/gm, "# $&")}\n`,
  );
  return cells.join("");
}

export const codeOfCell = (notebook: Buffer, cell: number): string =>
  cellsOf(decodeFile(notebook))[cell - 1] ?? "";
