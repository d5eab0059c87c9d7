import { expect, test } from "vitest";
import { Referee } from "../src/run/referee.ts";
import { Slots } from "../src/run/slots.ts";

/** Plays back how each attempt ends, and records whether it was made alone. */
async function attempts(referee, ...endings) {
  const alone = [];
  const outcome = await referee.run(async (isAlone) => endings[alone.push(isAlone) - 1]);
  return [alone, outcome.limit];
}

test("a time-out by the clock is run again alone, until one is confirmed", async () => {
  const referee = new Referee();
  const wall = { limit: "wall" };
  expect(await attempts(referee, { limit: "cpu" })).toEqual([[false], "cpu"]);
  expect(await attempts(referee, wall, {})).toEqual([[false, true], undefined]);
  expect(await attempts(referee, wall, wall)).toEqual([[false, true], "wall"]);
  expect(await attempts(referee, wall)).toEqual([[false], "wall"]);
  expect(await attempts(referee, { ...wall, starved: true }, {})).toEqual([
    [false, true],
    undefined,
  ]);
});

test("a task that runs alone shares the machine with none", async () => {
  const slots = new Slots(3);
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
  expect(await Promise.all(kinds.map((alone) => slots.take(alone, task)))).toEqual([2, 2, 1, 2, 2]);
});
