import { expect, test } from "vitest";
import { Scheduler } from "../src/scheduler.ts";

test.each([
  [10, 2, 2],
  [10, 4, 3],
  [8, 4, 4],
  [2, 8, 2],
  [10, 1, 1],
])("of %i workers that are limited to %i, %i run at once", async (workers, limit, expected) => {
  const scheduler = new Scheduler(workers);
  scheduler.limitTo(limit);
  let [running, most] = [0, 0];
  async function task() {
    most = Math.max(most, ++running);
    await new Promise(setImmediate);
    running--;
  }
  await Promise.all(Array.from({ length: 20 }, () => scheduler.run(false, task)));
  expect([scheduler.workers, most]).toEqual([expected, expected]);
});
