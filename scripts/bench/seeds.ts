// Does the `random` group find the audit's bugs whatever the seed?
import type { Report } from "../../tools/grader/src/model/report.ts";
import { programPath, scratch } from "../lib/repo.ts";
import { run } from "./measure.ts";

const seeds = 20;
/** These must pass it: their output is right unless a file is empty. */
const passing = [
  "correct",
  "destructor-reads-freed-node",
  "empty-file-gives-a-card",
  "last-node-leaks",
  "removed-node-leaks",
  "stack-array-overrun",
];

const cache = scratch();
let surprises = 0;
let bugs = 0;
for (let seed = 1; seed <= seeds; seed++) {
  const { stdout } = await run({
    nothrow: true,
  })`XDG_CACHE_HOME=${cache} node ${programPath("grade")} audit card-game --group random --seed ${seed} --json`;
  const { results } = JSON.parse(stdout) as Report;
  bugs = results.length - passing.length;
  for (const { submission, score, maxScore } of results) {
    if ((score === maxScore) === passing.includes(submission)) continue;
    console.log(`seed ${seed}: ${submission} scored ${score} of ${maxScore}`);
    surprises++;
  }
}
console.log(
  `random group: ${bugs} bugs under ${seeds} seeds, ${surprises} missed or wrongly failed`,
);
if (surprises > 0) process.exitCode = 1;
