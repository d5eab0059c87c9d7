// A first-year class: many programs that each take a moment, so the grader's own cost shows most.
import { os } from "zx";
import { report } from "./measure.ts";
import { raceClass } from "./small-class.ts";

const files = Object.fromEntries(
  Array.from({ length: 10 }, (_, n) => [
    [`cases/${n}/stdin`, `${n} 7\n`],
    [`cases/${n}/expected/stdout`, `${n + 7}\n`],
  ]).flat(),
);

const languages = [
  {
    name: "C",
    target: 2.8,
    submission: { build: "gcc -o main main.c", run: "./main" },
    code: (n: number) => ({
      "main.c": `#include <stdio.h>\nint student = ${n};\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n`,
    }),
  },
  {
    name: "Python",
    target: 1.6,
    submission: { build: undefined, run: "python3 main.py" },
    code: (n: number) => ({ "main.py": `student = ${n}\nprint(sum(map(int, input().split())))\n` }),
  },
];

for (const { name, target, submission, code } of languages) {
  const config = { submission, groups: [{ name: "output", points: 10, cases: "cases" }] };
  const bare = `${submission.build ?? ":"}; for c in "$0"/cases/*; do ${submission.run} < "$c/stdin"; done`;
  const times = await raceClass({ students: 100, files, config, submission: code, bare }, 3);
  report(`100 small ${name} programs / xargs`, times, target);
  const overhead = ((times[0] - times[1]) * os.availableParallelism()) / 100;
  console.log(`  which is ${overhead.toFixed(2)} s of one core for each student`);
}
