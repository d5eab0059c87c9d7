import { expect, test } from "vitest";
import { mapSettled, streamSettled } from "../src/index.ts";

/** A task that takes as many turns of the event loop as its item says. It fails on 0. */
function tasks() {
  const ended = [];
  async function task(turns) {
    if (turns === 0) throw new Error("failed");
    for (let turn = 0; turn < turns; turn++) await new Promise(setImmediate);
    ended.push(turns);
    return turns;
  }
  return { ended, task };
}

test("results keep the order of the items", async () => {
  const { ended, task } = tasks();
  expect([await mapSettled([9, 1, 2], 2, task), ended]).toEqual([
    [9, 1, 2],
    [1, 2, 9],
  ]);
});

test("after an error, running tasks end and no new one starts", async () => {
  const { ended, task } = tasks();
  await expect(mapSettled([9, 0, 1], 2, task)).rejects.toThrow("failed");
  expect(ended).toEqual([9]);
});

test("a reader that leaves a stream early waits for the tasks that have begun", async () => {
  const { ended, task } = tasks();
  const stream = streamSettled([9, 1], 2, task);
  expect((await stream.next()).value).toBe(1);
  await stream.return();
  expect(ended).toEqual([1, 9]);
});
