import { path } from "zx";
import { root } from "../lib/repo.ts";
import { median, report, run } from "./measure.ts";

const sets = ["AvlTree", "js-sdsl", "sorted-btree"];
const steps = ["insert", "find", "walk", "delete"];
const worker = path.join(root, "scripts/bench/trees-worker.ts");

for (const size of [100_000, 1_000_000]) {
  for (const order of ["random", "sorted"]) {
    const rounds: Record<string, number>[][] = [];
    for (let round = 0; round < 5; round++) {
      const times = [];
      for (const set of sets)
        times.push(
          (await run({ cwd: root })`node --import tsx ${worker} ${set} ${order} ${size}`).json(),
        );
      rounds.push(times);
    }
    const ms = (set: number, some: string[]) =>
      some.reduce(
        (sum, step) => sum + median(rounds.map((times) => times[set]?.[step] ?? Number.NaN)),
        0,
      );
    const ratios = (peer: number) =>
      steps.map((step) => `${step} ${(ms(0, [step]) / ms(peer, [step])).toFixed(2)}`).join(", ");

    report(
      `AvlTree / js-sdsl, ${size} ${order} keys`,
      [ms(0, steps), ms(1, steps)],
      { limit: 1.25, goal: 1 },
      "ms",
    );
    console.log(`  to js-sdsl: ${ratios(1)}`);
    console.log(
      `  to sorted-btree: ${ratios(2)}, in all ${(ms(0, steps) / ms(2, steps)).toFixed(2)}`,
    );
  }
}
