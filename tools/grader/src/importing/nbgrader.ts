// Imports an nbgrader assignment. Its source notebooks hold the solution, the starter and the tests
// together.
import { posix } from "node:path";
import {
  below,
  fileEntry,
  GraderError,
  groupBy,
  partOf,
  readEntry,
  type Tree,
  textOf,
  under,
} from "@goldleaf/base";
import ignore from "ignore";
import { inGraderFolder } from "#grader-folder";
import { twoDecimals } from "#score";
import { importedDependencies } from "./dependencies.ts";
import { freshName } from "./names.ts";
import {
  type Cell,
  isMarkedByHand,
  isTestCell,
  marksOf,
  type SourceNotebook,
  sourceOf,
  studentsNotebook,
} from "./nbgrader-cells.ts";
import { configName, configOf } from "./nbgrader-config.ts";
import { testFileOf } from "./nbgrader-tests.ts";
import type { Course, Importer, OwnGrader, PlannedGroup } from "./plan.ts";

/** The folders of a course in which nbgrader keeps its own copies of a notebook. */
const copies = /(^|\/)(release|submitted|autograded|feedback|\.ipynb_checkpoints)\//;

const nbgraderNotebooksIn = (tree: Tree): string[] =>
  [...tree.keys()]
    .filter((path) => path.endsWith(".ipynb") && !copies.test(path))
    .filter((path) => /"nbgrader":\s*\{[^}]*"(grade|task)":\s*true/.test(textOf(tree, path)))
    .sort();

export const nbgrader: Importer = (course) => {
  const found = read(course);
  if (found === undefined) return undefined;
  const { folder, notebooks, delimiters, pointsOf, hasNoPoints } = found;
  const groups: PlannedGroup[] = [];
  const taken = new Set<string>();
  const dependencies = importedDependencies(course);
  const files: Tree = new Map(dependencies.files);
  for (const [path, { cells }] of notebooks) {
    const { name } = posix.parse(path);
    const total = (some: Cell[]) =>
      twoDecimals(some.reduce((sum, cell) => sum + pointsOf(cell), 0));
    const [tests, byHand] = [cells.filter(isTestCell), cells.filter(isMarkedByHand)];
    if (tests.length > 0) {
      const plain = freshName(name.replace(/\W+/g, "_").replace(/^_$/, "notebook"), taken).replace(
        " ",
        "_",
      );
      const provide = `tests/${plain}`;
      const code = testFileOf(name, cells, delimiters, pointsOf);
      files.set(`${provide}/test_${plain}.py`, fileEntry(code));
      groups.push({ keys: { name, points: total(tests), tests: "unittest", provide } });
    }
    if (total(byHand) > 0)
      groups.push({ keys: { name: `${name} by hand`, points: total(byHand), manual: true } });
  }
  const solution = partOf(folder, (path) => notebooks.has(path));
  const starter: Tree = new Map(
    [...notebooks].map(([path, notebook]) => [
      path,
      fileEntry(studentsNotebook(notebook, delimiters, path)),
    ]),
  );
  const beside = partOf(
    folder,
    (path) =>
      !notebooks.has(path) && !/(^|\/)\./.test(path) && !copies.test(path) && path !== configName,
  );
  // A notebook with no graded cell may still hold answers, which nbgrader would clear. So it is not provided.
  const others = partOf(beside, (path) => path.endsWith(".ipynb"));
  const helper = readEntry(inGraderFolder("templates", "import", "graded_cells.py"));
  return {
    origin: "an assignment of nbgrader",
    language: "python",
    submission: { files: [...notebooks.keys()] },
    keys: { limits: { seconds: found.secondsPerCell } },
    groups,
    hasFinalGroups: true,
    files,
    provided: new Map([
      ...partOf(beside, (path) => !others.has(path)),
      ["graded_cells.py", helper],
    ]),
    work: solution,
    own: nbgraderItself(found),
    versions: [
      { place: "the source notebooks", tree: solution, namedAs: "solution" },
      { place: "the notebooks without their answers", tree: starter, namedAs: "starter" },
    ],
    read: [...course.tree.keys()].filter((path) => copies.test(path) || path === configName),
    notes: hasNoPoints ? ["No cell has any points, so each test is given 1."] : [],
    notCarried: [
      ...[...others.keys()].map((path) => `${path} has no graded cell, and was left out.`),
      ...dependencies.notCarried,
    ],
  };
};

/**
 * Grades with the real nbgrader, on a course of one assignment and one student. The score leaves out the
 * cells that are marked by hand.
 */
function nbgraderItself(found: NonNullable<ReturnType<typeof read>>): OwnGrader {
  const { folder, notebooks, delimiters, pointsOf } = found;
  const withPoints = [...notebooks].map(([path, notebook]) => {
    const cells = notebook.cells.map((cell) =>
      isTestCell(cell)
        ? { ...cell, metadata: { nbgrader: { ...marksOf(cell), points: pointsOf(cell) } } }
        : cell,
    );
    return [path, fileEntry(JSON.stringify({ ...notebook, cells }))] as const;
  });
  const stages = ["ClearSolutions", "ClearHiddenTests", "ClearMarkScheme"];
  const config = Object.entries(delimiters).map(
    ([kind, [begin, end]], at) =>
      `c.${stages[at]}.begin_${kind}_delimeter = ${JSON.stringify(begin)}\nc.${stages[at]}.end_${kind}_delimeter = ${JSON.stringify(end)}\n`,
  );
  return {
    name: "nbgrader",
    line: `export HOME=$PWD; { nbgrader generate_assignment hw && nbgrader autograde hw && nbgrader export; } >&2 &&
python3 -c 'import csv; print(next(csv.DictReader(open("grades.csv")))["raw_score"])'`,
    layOut: (submitted) =>
      new Map([
        [configName, fileEntry(`${config.join("")}c.Execute.timeout = ${found.secondsPerCell}\n`)],
        ...under("source/hw", new Map([...folder, ...withPoints])),
        ...under("submitted/student/hw", submitted),
      ]),
    scoreIn: ({ stdout }) => (/^[\d.]+\s*$/.test(`${stdout}`) ? Number(`${stdout}`) : undefined),
  };
}

function read(course: Course) {
  const { tree, place } = course;
  const byFolder = groupBy(nbgraderNotebooksIn(tree), posix.dirname);
  const [dir, ...more] = byFolder.keys();
  if (dir === undefined) return undefined;
  if (more.length > 0)
    throw new GraderError(
      `${place} has several assignments of nbgrader. Give --from the folder of one: ${[dir, ...more].join(", ")}`,
    );
  const folder = dir === "." ? tree : below(tree, dir);
  const notebooks = new Map(
    nbgraderNotebooksIn(folder).map((path) => [path, readNotebook(path, textOf(folder, path))]),
  );
  const cells = [...notebooks.values()].flatMap((notebook) => notebook.cells);
  const { delimiters, ignored, secondsPerCell } = configOf(course);
  const isIgnored = ignore().add(ignored);
  const answers = cells.filter((cell) => marksOf(cell).solution).map(sourceOf);
  const isStub = (text: string) =>
    /YOUR (CODE|ANSWER) HERE/.test(text) && !text.includes(delimiters.solution[0]);
  if (answers.length > 0 && answers.every(isStub))
    throw new GraderError(
      `${place} holds the students' version of nbgrader's notebooks, which has no answers and no hidden tests. Give --from the assignment's folder under source/`,
    );
  // A region with unknown delimiters may be a hidden test, which must not reach the starter.
  const known = Object.values(delimiters).flat();
  const unknown = cells
    .filter(isTestCell)
    .flatMap(
      (cell) =>
        sourceOf(cell).match(
          /^\s*(#+.*\b(BEGIN|START|HIDDEN)\b.*|#{3} *\p{Lu}+( +\p{Lu}+)+[ #]*$)/gmu,
        ) ?? [],
    )
    .find((line) => !known.some((words) => line.includes(words)));
  if (unknown)
    throw new GraderError(
      `a graded cell has the line "${unknown.trim()}", which may start a hidden test. If it does, copy the course's ${configName} into ${place}. If not, reword that line`,
    );
  const given = (cell: Cell) => Number(marksOf(cell).points ?? 0);
  const hasNoPoints = cells.every((cell) => given(cell) === 0);
  const pointsOf = (cell: Cell) => (hasNoPoints && isTestCell(cell) ? 1 : given(cell));
  const handedOut = partOf(folder, (path) => notebooks.has(path) || !isIgnored.ignores(path));
  return { folder: handedOut, notebooks, delimiters, secondsPerCell, pointsOf, hasNoPoints };
}

function readNotebook(path: string, text: string): SourceNotebook {
  let notebook: SourceNotebook;
  try {
    notebook = JSON.parse(text);
  } catch {
    throw new GraderError(`${path} is damaged. Open it in Jupyter, and save it again`);
  }
  const { language = "python" } = notebook.metadata?.kernelspec ?? {};
  if (!/^python/i.test(language))
    throw new GraderError(`${path} is a notebook in ${language}, and Goldleaf runs only Python's`);
  if (notebook.cells.some((cell) => /^\s*###.*\bAUTOTEST\b/m.test(sourceOf(cell))))
    throw new GraderError(
      `${path} has AUTOTEST lines, from which nbgrader makes tests. Run \`nbgrader generate_assignment --source_with_tests\`, and give --from the assignment's folder under source_with_tests/`,
    );
  return notebook;
}
