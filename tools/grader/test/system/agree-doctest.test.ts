// The ways that doctest's documentation gives to write an example, and the docstrings that it looks into.
import { expect, test } from "vitest";
import { folder, graded, under } from "../helpers.ts";
import { expectAgreement } from "./agreement.ts";
import { needLab } from "./labs.ts";

const calc = (atZero) => ({
  "calc.py": `print("Loaded.")\ndef half(n): return n // 2 if n else ${atZero}\n`,
});

const row = (path, examples, runs, fails) => [
  path,
  `>>> from calc import half\n${examples}\n`,
  runs,
  fails,
];
const raises = "Traceback (most recent call last):\n  ...\n";

const rows = [
  row("value.txt", ">>> half(0)\n0", 1, 1),
  row("docs/indented.rst", "\nSome prose::\n\n    >>> half(4)\n    2", 1, 0),
  row(
    "lines.md",
    ">>> for n in (0, 2):\n...     print(half(n), end='\\n\\n')\n0\n<BLANKLINE>\n1\n<BLANKLINE>",
    1,
    1,
  ),
  row("raises.doctest", `>>> {7: 1}[half(0)]\n${raises}KeyError: 0`, 1, 1),
  row(
    "detail.txt",
    `>>> half("")[0] # doctest: +IGNORE_EXCEPTION_DETAIL\n${raises}TypeError: any words`,
    1,
    0,
  ),
  row(
    "options.txt",
    ">>> [half(4), 5, 6] # doctest: +ELLIPSIS, +NORMALIZE_WHITESPACE\n[2,\n  ...]",
    1,
    0,
  ),
  row("main.txt", ">>> class Box: pass\n>>> Box\n<class '__main__.Box'>", 1, 0),
  row("partly.txt", ">>> half(0) # doctest: +SKIP\n9\n>>> half(2)\n1", 1, 0),
  row("wholly.txt", ">>> half(0) # doctest: +SKIP\n9", 0, 0),
  [
    "refused.txt",
    `>>> from calc import nothing # doctest: +ELLIPSIS\n${raises}ImportError: ...\n`,
    1,
    0,
  ],
];

test("doctest's driver agrees with its plain command", async (context) => {
  needLab(context, "doctest");
  const program = { solution: calc(0), wrong: calc(7) };
  await expectAgreement({
    language: "python",
    tests: "doctest",
    ...program,
    rows,
    skipped: ["wholly"],
  });
});

test("each docstring that doctest finds in the solution is a check, or is named", async (context) => {
  needLab(context, "doctest");
  const example = '">>> 1\\n1"';
  const code = `${example}
__test__ = {"extra": ${example}}
class Box:
    ${example}
    @property
    def side(self): ${example}
    class Lid:
        @staticmethod
        def lift(): ${example}
if True:
    def chosen(): ${example}
def made(): pass
made.__doc__ = ${example}
if __name__ == "__main__":
    def main(): ${example}
`;
  const cwd = folder({
    "hw/assignment.yaml":
      "version: 1\nlanguage: python\nsolution: solution\ngroups: [{ name: unit, points: 6, tests: doctest }]\n",
    ...under("hw/solution", { "calc.py": code }),
    "class/ann/calc.py": "",
  });
  const { report, stderr } = await graded(cwd, ["class", "hw", "class", "--out", "out"]);
  expect(report.results[0].checks.map(({ name }) => name).sort()).toEqual(
    ["", ".Box", ".Box.Lid.lift", ".Box.side", ".__test__.extra", ".chosen"].map(
      (name) => `calc${name}`,
    ),
  );
  expect(stderr).toMatch(/count for nobody: calc\.made$/m);
  expect(stderr).not.toContain("unchecked");
});
