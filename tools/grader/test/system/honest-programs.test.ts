// Correct programs whose files differ from the solution's in an ordinary way.
import { expect, test } from "vitest";
import { folder, need, needSandbox, under } from "../helpers.ts";
import { gradedClass } from "./labs.ts";

const twice = "def twice(n): return 2 * n\n";
const using = (module) => `from ${module} import twice\nprint(twice(int(input())))\n`;
const python = { "helpers.py": twice, "main.py": using("helpers") };
const inC = (top, value) =>
  `#include <stdio.h>\n${top}\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", ${value}); }\n`;
const c = {
  "calc.c": "int twice(int n) { return 2 * n; }\n",
  "main.c": inC("int twice(int);", "twice(n)"),
};

test.for([
  [
    "a helper in a folder",
    "python",
    python,
    { "utils/helpers.py": twice, "main.py": using("utils.helpers") },
  ],
  [
    "an IDE's sample above the project",
    "python",
    python,
    { "main.py": "print('Hi')\n", ...under("lab3", python) },
  ],
  [
    "an import that an editor added for a variable",
    "python",
    python,
    { "main.py": "from no_such_module import width\nwidth = int(input())\nprint(2 * width)\n" },
  ],
  [
    "one file, beside another program",
    "c",
    c,
    { "main.c": inC("", "n + n"), "practice.c": inC("", "0") },
  ],
])("%s costs nothing", async ([, language, solution, student], context) => {
  needSandbox(context);
  need(context, "python3", "gcc");
  const cwd = folder({
    "hw/assignment.yaml": `version: 1\nlanguage: ${language}\nsolution: solution\ngroups: [{ name: output, points: 10, cases: cases }]`,
    "hw/cases/one/stdin": "2\n",
    "hw/cases/one/expected/stdout": "4\n",
    ...under("hw/solution", solution),
    ...under("class/ann", student),
  });
  expect((await gradedClass(cwd)).ann.score).toBe(10);
});
