import { expect, test } from "vitest";
import { Scheduler } from "../src/scheduler.ts";
import { TimeoutRetry } from "../src/timeout-retry.ts";

/** Plays back how each attempt ends, and records its wall-clock limit and whether it ran alone. */
async function attempts(retry, ...endings) {
  const made = [];
  const attempt = async ({ limits }, alone) =>
    endings[made.push(`${limits.wallSeconds} s${alone ? " alone" : ""}`) - 1];
  const { limit } = await retry.run({ limits: { wallSeconds: 4 } }, attempt);
  return [made.join(", "), limit];
}

test("a time-out by the clock is run again alone, until one is confirmed", async () => {
  const retry = new TimeoutRetry();
  const [wall, starved] = [{ limit: "wall" }, { limit: "wall", starved: true }];
  expect(await attempts(retry, { limit: "cpu" })).toEqual(["4 s", "cpu"]);
  expect(await attempts(retry, wall, {})).toEqual(["4 s, 4 s alone", undefined]);
  expect(await attempts(retry, wall, wall)).toEqual(["4 s, 4 s alone", "wall"]);
  expect(await attempts(retry, wall)).toEqual(["4 s", "wall"]);
  expect(await attempts(retry, starved, {})).toEqual(["4 s, 4 s alone", undefined]);
  expect(await attempts(retry, starved, starved, {})).toEqual([
    "4 s, 4 s alone, 40 s alone",
    undefined,
  ]);
  await expect(attempts(retry, starved, starved, starved)).rejects.toThrow("too busy");
});

test("a task that runs alone shares the machine with none", async () => {
  const scheduler = new Scheduler(3);
  let running = 0;
  const task = async () => {
    running++;
    await new Promise(setImmediate);
    const company = running;
    await new Promise(setImmediate);
    running--;
    return company;
  };
  const kinds = [false, false, true, false, false];
  expect(await Promise.all(kinds.map((alone) => scheduler.run(alone, task)))).toEqual([
    2, 2, 1, 2, 2,
  ]);
});
