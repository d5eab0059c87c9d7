// `hw.ipynb` is the module `hw`. A short `hw.py` is added beside it, which runs drivers/notebook.
import { posix } from "node:path";
import { type Files, filesOf, readTree, type Tree, type TreeEntry } from "@goldleaf/base";
import { inGraderFolder } from "#grader-folder";

export const moduleFileOf = (path: string): string => path.replace(/\.ipynb$/, ".py");

const loaderFolder = ".goldleaf-notebook";
const heading =
  "# Goldleaf has added this file. It runs the notebook of the same name in IPython.\n";

/** This code defines no name, so every name in the module is the student's. */
const moduleFor = (seconds: number) => `${heading}__import__("runpy").run_path(
    __import__("os").path.abspath(f"{__file__}/../${loaderFolder}")
)["run"](globals(), seconds=${seconds})
`;

let loader: Files | undefined;

/** The notebooks that are wanted, as themselves or in place of a module that `paths` lacks. */
export function notebooksToLoad(paths: string[], wanted: string[]): string[] {
  const isUsed = (path: string) =>
    wanted.includes(path)
      ? !wanted.includes(moduleFileOf(path))
      : wanted.includes(moduleFileOf(path)) && !paths.includes(moduleFileOf(path));
  return paths.filter((path) => path.endsWith(".ipynb") && isUsed(path));
}

/** The module of each such notebook, and the loader beside it. A statement of a cell may take `seconds`. */
export function filesForNotebooks(tree: Tree, wanted: string[], seconds: number): Files {
  const files: Files = new Map();
  for (const notebook of notebooksToLoad([...tree.keys()], wanted)) {
    files.set(moduleFileOf(notebook), Buffer.from(moduleFor(seconds)));
    loader ??= filesOf(readTree(inGraderFolder("drivers", "notebook")));
    for (const [path, bytes] of loader)
      files.set(posix.join(posix.dirname(notebook), loaderFolder, path), bytes);
  }
  return files;
}

/** Whether this is one of the files that `filesForNotebooks` makes. */
export const isNotebookLoader = (path: string, entry: TreeEntry | undefined): boolean =>
  path.split("/").includes(loaderFolder) ||
  (entry?.kind === "file" && entry.bytes.toString("utf8", 0, heading.length) === heading);

/** The notebooks that a program's source has a module for. */
export const loadedNotebooks = (source: Tree): Files =>
  new Map(
    [...filesOf(source)].filter(
      ([path]) => path.endsWith(".ipynb") && isNotebookLoader(path, source.get(moduleFileOf(path))),
    ),
  );
