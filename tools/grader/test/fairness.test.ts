import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { Scheduler } from "../../../packages/sandbox/src/scheduler.ts";
import { TimeoutRetry } from "../../../packages/sandbox/src/timeout-retry.ts";
import { bin, folder, need, shout } from "./helpers.ts";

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

test("a program whose working thread is kept from the CPU is not timed out", async (context) => {
  need(context, "taskset", "gcc");
  // As in a JVM, the first thread only waits. The other needs 0.2 s, and yields to everything else.
  const code = `#include <pthread.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>
void* work(void* _) { nice(13); while (clock() < CLOCKS_PER_SEC / 5); return 0; }
int main() { pthread_t t; pthread_create(&t, 0, work, 0); pthread_join(t, 0); puts("ONE"); }`;
  const submission = { build: "gcc -pthread main.c", run: "taskset -c 0 ./a.out" };
  const cwd = folder({
    ...shout({ submission, limits: { seconds: 0.3 } }, ["one"]),
    "s/main.c": code,
  });
  const busy = execa("taskset", ["-c", "0", "timeout", "60", "sh", "-c", "while :; do :; done"], {
    reject: false,
  });
  onTestFinished(() => void busy.kill());
  const { stdout } = await execa(
    "node",
    [bin("grade"), "check", "hw", "s", "--json", "--no-cache"],
    { cwd, reject: false },
  );
  expect(["passed", "error"]).toContain(JSON.parse(stdout).results[0].checks[0].status);
});
