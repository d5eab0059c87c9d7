// What looking past the tests adds to a class of 20, in which two students have a bug that the tests miss.
import { fs, path, YAML } from "zx";
import { programPath, scratch } from "../lib/repo.ts";
import { race, report, run } from "./measure.ts";

const dir = scratch();
const write = (name: string, text: string) => fs.outputFileSync(path.join(dir, name), text);

/** `name` is that of an assignment, which is graded cold. */
async function grade(name: string, students: string) {
  for (const one of ["cache", "out"]) fs.removeSync(path.join(dir, one));
  await run({
    cwd: dir,
  })`XDG_CACHE_HOME=${dir}/cache node ${programPath("grade")} class ${name} ${students} --out out --seed 1`;
}

function assignment(name: string, config: object, files: Record<string, string>) {
  write(`${name}/assignment.yaml`, YAML.stringify({ version: 1, solution: "solution", ...config }));
  for (const [file, text] of Object.entries(files)) write(`${name}/${file}`, text);
}

const lists = [[3, 1, 2], [5, 5, 8, 0], [7], [4, 9, 6, 2, 1]];
const labs = {
  pytest: {
    language: "python",
    file: "lab.py",
    code: (n: number, isRight: boolean) =>
      `def top(items): return ${isRight ? "max(items)" : "max(items[:4] + items[-1:] * (len(items) < 5))"}  # ${n}\n`,
    tests: {
      "tests/test_lab.py": `from lab import top\n${lists.map((list, n) => `def test_${n}(): assert top([${list}]) == ${Math.max(...list)}`).join("\n")}`,
    },
  },
  junit: {
    language: "java",
    file: "Lab.java",
    code: (n: number, isRight: boolean) =>
      `class Lab { int n = ${n}; static int top(int[] a) { return java.util.Arrays.stream(a).limit(${isRight ? 999 : 4}).max().getAsInt(); } }`,
    tests: {
      "tests/LabTest.java": `import org.junit.jupiter.api.*;\nclass LabTest {\n${lists.map((list, n) => `@Test void t${n}() { Assertions.assertEquals(${Math.max(...list)}, Lab.top(new int[] {${list}})); }`).join("\n")} }`,
    },
  },
};

for (const [tests, { language, file, code, tests: files }] of Object.entries(labs)) {
  const unit = { name: "unit", points: 1, tests, provide: "tests" };
  const all = { ...files, [`solution/${file}`]: code(-1, true) };
  assignment(tests, { language, groups: [unit] }, all);
  assignment(
    `${tests}-varied`,
    { language, groups: [unit, { name: "more", points: 0, vary: "unit" }] },
    all,
  );
  for (let n = 0; n < 20; n++) write(`${language}/s${n}/${file}`, code(n, n >= 2));
  const times = await race(
    1,
    () => grade(`${tests}-varied`, language),
    () => grade(tests, language),
  );
  report(`a ${tests} class with varied calls / without`, times, { limit: 2.1, goal: 2 });
}

// With a validator no question is asked, so one that takes every input leaves `vary` as it is otherwise.
const program = (n: number, start: string) =>
  `#include <stdio.h>\nint student = ${n};\nint main() { int n, x, top = ${start}; scanf("%d", &n); while (n-- && scanf("%d", &x) == 1) if (x > top) top = x; printf("%d\\n", top); }`;
const cases = Object.fromEntries(
  lists.flatMap((list, n) => [
    [`cases/${n}/stdin`, `${list.length}\n${list.join(" ")}\n`],
    [`cases/${n}/expected/stdout`, `${Math.max(...list)}\n`],
  ]),
);
const groups = [
  { name: "output", points: 1, cases: "cases" },
  { name: "more", points: 0, vary: "cases" },
];
const files = { ...cases, "solution/main.c": program(-1, "-2147483647") };
assignment("asks", { language: "c", groups }, files);
assignment("silent", { language: "c", groups, validator: "true" }, files);
for (let n = 0; n < 20; n++) {
  write(`c/s${n}/main.c`, program(n, n >= 2 ? "-2147483647" : "0"));
  write(`right/s${n}/main.c`, program(n, "-2147483647"));
}
report(
  "a C class with questions / without",
  await race(
    3,
    () => grade("asks", "c"),
    () => grade("silent", "right"),
  ),
  { limit: 1.8, goal: 1.5 },
);
