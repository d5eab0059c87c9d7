// Writes a notebook's graded cells as a file for unittest. templates/import/graded_cells.py runs it.
import { type Cell, isTestCell, marksOf, sourceOf, studentsText } from "./nbgrader-cells.ts";
import type { Delimiters } from "./nbgrader-config.ts";

/** A JSON string is also a valid Python string. */
const quoted = JSON.stringify;
/** Python refuses such code inside a function. So it is written as a string, which IPython translates. */
const needsIPython = /^\s*([\w, ]+=\s*)?[%!][%\w]|^\s*from .* import \*/m;
const awaits = /^(?!async |\s).*\bawait\b/m;
/** The value of a cell's last line is its part credit, unless the line starts in one of these ways. */
const givesNoNumber =
  /^[\w.]*assert|^(print|import|from|raise|del|pass|if|elif|else|for|while|with|try|except|finally|def|class)\b|^[\w.,[\] ]+[-+*/]?=(?!=)|^("""|''')/;

export function testFileOf(
  name: string,
  cells: Cell[],
  delimiters: Delimiters,
  pointsOf: (cell: Cell) => number,
): string {
  const locked = cells.filter((cell) => {
    const { locked, grade, solution } = marksOf(cell);
    return cell.cell_type === "code" && locked && !grade && !solution;
  });
  const lockedLines = locked.map(
    (cell) =>
      `    ${quoted(marksOf(cell).grade_id)}: ${quoted(studentsText(cell, delimiters, name))},\n`,
  );
  const tests = cells.flatMap((cell, at) =>
    isTestCell(cell) ? testOf(cell, at + 1, pointsOf(cell), delimiters) : [],
  );
  const decorators = ["partial_credit", "visibility", "weight"].filter((decorator) =>
    tests.some((test) => test.includes(`    @${decorator}(`)),
  );
  return `import unittest

from gradescope_utils.autograder_utils.decorators import ${decorators.join(", ")}

from graded_cells import Notebook

notebook = Notebook(${quoted(name)}${locked.length > 0 ? `, locked={\n${lockedLines.join("")}}` : ""})


class GradedCells(unittest.TestCase):
${tests.join("\n")}`;
}

function testOf(cell: Cell, number: number, points: number, { test }: Delimiters): string {
  const id = marksOf(cell).grade_id ?? "";
  const source = sourceOf(cell).trimEnd();
  const lines = source.split("\n").filter((line) => !test.some((mark) => line.includes(mark)));
  const whole = quoted(lines.join("\n"));
  const code = awaits.test(source)
    ? [`get_ipython().run_cell(${whole}).raise_error()`]
    : needsIPython.test(source)
      ? [whole]
      : lines;
  const last = lines.findLast((line) => /^[^\s#)\]}]/.test(line));
  const mayGivePart = last !== undefined && !givesNoNumber.test(last);
  const header = [
    mayGivePart ? `@partial_credit(${points})` : `@weight(${points})`,
    ...(source.includes(test[0]) ? ['@visibility("after_published")'] : []),
    `@notebook.cell(${quoted(id)})`,
    `def test_cell_${`${number}`.padStart(3, "0")}(self):`,
  ];
  // nbgrader makes up an id such as cell-87af56a740628389, unless the instructor gives one.
  const title = /^cell-[\da-f]{8,}$/.test(id) ? `cell ${number}` : id;
  return [
    ...header.map((line) => `    ${line}\n`),
    ...[quoted(title), ...code].map((line) => (line === "" ? "\n" : `        ${line}\n`)),
  ].join("");
}
