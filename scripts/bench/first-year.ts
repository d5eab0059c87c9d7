// The cases and the programs of a first-year class, each of which takes only a moment.

export const files = Object.fromEntries(
  Array.from({ length: 10 }, (_, n) => [
    [`cases/${n}/stdin`, `${n} 7\n`],
    [`cases/${n}/expected/stdout`, `${n + 7}\n`],
  ]).flat(),
);

export const languages = [
  {
    name: "C",
    bounds: { limit: 4.2, goal: 2.8 },
    submission: { build: "gcc -o main main.c", run: "./main" },
    code: (n: number) => ({
      "main.c": `#include <stdio.h>\nint student = ${n};\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n`,
    }),
  },
  {
    name: "Python",
    bounds: { limit: 2.2, goal: 1.6 },
    submission: { build: undefined, run: "python3 main.py" },
    code: (n: number) => ({ "main.py": `student = ${n}\nprint(sum(map(int, input().split())))\n` }),
  },
];

export const groups = [{ name: "output", points: 10, cases: "cases" }];
