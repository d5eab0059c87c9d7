// Jupyter notebooks. `hw.ipynb` is the module `hw`, and a place in it is a cell and a line.
import { decodeFile, type Files, type Tree } from "@goldleaf/base";

export const moduleFileOf = (path: string): string => path.replace(/\.ipynb$/, ".py");

/**
 * A line is taken for a magic or a shell line only if Python cannot read it, so a line that starts
 * with `%` within an expression or a string stays. A traceback names a cell as `hw.ipynb[3]`.
 */
const loader = String.raw`# Runs the notebook of the same name, cell by cell.
def _run_notebook(display=print):
    import json, linecache, re, traceback
    path = __file__[:-2] + "ipynb"
    try:
        with open(path, "rb") as file:
            cells = json.loads(file.read())["cells"]
    except (ValueError, KeyError, TypeError):
        raise ImportError("the notebook is damaged; open it in Jupyter and save it again") from None
    globals().update(display=display, _failed_cells=[])
    for number, cell in enumerate(cells, 1):
        name, lines = f"{path}[{number}]", "".join(cell.get("source", "")).splitlines(True)
        if cell.get("cell_type") != "code" or re.match(r"\s*%%(?!time|capture|prun)", "".join(lines)):
            continue
        linecache.cache[name] = (0, None, lines, name)
        try:
            while True:
                try:
                    code = compile("".join(lines), name, "exec")
                    break
                except SyntaxError as error:
                    at = min(error.lineno or 1, len(lines)) - 1
                    magic = re.match(r"([ \t]*)(([\w, ]+=\s*)?[%!?]|[\w.]+\?+\s*$)", lines[at])
                    if not magic:
                        raise
                    lines[at] = magic[1] + "pass\n"
            exec(code, globals())
        except (Exception, SystemExit) as error:
            _failed_cells.append((number, traceback.format_exception_only(type(error), error)[-1]))
_run_notebook()
`;

/** For each notebook that is wanted, as itself or as a module, the module that runs its cells. */
export function modulesForNotebooks(tree: Tree, wanted: string[]): Files {
  const isUsed = (path: string) =>
    wanted.includes(path)
      ? !wanted.includes(moduleFileOf(path))
      : wanted.includes(moduleFileOf(path)) && !tree.has(moduleFileOf(path));
  const notebooks = [...tree.keys()].filter((path) => path.endsWith(".ipynb") && isUsed(path));
  return new Map(notebooks.map((path) => [moduleFileOf(path), Buffer.from(loader)]));
}

/** A damaged notebook has no cells. */
export function cellsOfNotebook(text: string): { text: string; isProse: boolean }[] {
  try {
    const cells: { cell_type: string; source: string | string[] }[] = JSON.parse(text).cells;
    return cells.map(({ cell_type, source }) => ({
      text: [source].flat().join(""),
      isProse: cell_type !== "code",
    }));
  } catch {
    return [];
  }
}

/** The code of each cell, which is empty for one that holds prose. */
const cellsOf = (notebook: string) =>
  cellsOfNotebook(notebook).map(({ text, isProse }) => (isProse ? "" : text));

/** All of a notebook's code as one text, with a comment before each cell. */
export function codeOfNotebook(path: string, text: string): string | undefined {
  if (!path.endsWith(".ipynb")) return undefined;
  const cells = cellsOf(text).map(
    (code, at) => code && `# Cell ${at + 1}\n${code.replace(/^[ \t]*(%|![^=])/gm, "# $&")}\n`,
  );
  return cells.join("");
}

export const codeOfCell = (notebook: Buffer, cell: number): string =>
  cellsOf(decodeFile(notebook))[cell - 1] ?? "";
