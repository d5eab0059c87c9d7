import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { levels } from "../../../../test/isolation.ts";
import { folder, need, needSandbox } from "../../../../test/support.ts";
import { endingOf, runJobs } from "./in-sandbox.ts";

test("a program whose working thread is kept from the CPU is not timed out", async (context) => {
  needSandbox(context);
  need(context, "taskset", "gcc");
  // As in a JVM, the first thread only waits. The other needs 0.2 s, and yields to everything else.
  const code = `#include <pthread.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>
void* work(void* _) { nice(13); while (clock() < CLOCKS_PER_SEC / 5); return 0; }
int main() { pthread_t t; pthread_create(&t, 0, work, 0); pthread_join(t, 0); puts("ONE"); }`;
  const cwd = folder({ "submission/main.c": code });
  await execa("gcc", ["-pthread", "main.c"], { cwd: `${cwd}/submission` });
  const busy = execa("taskset", ["-c", "0", "timeout", "60", "sh", "-c", "while :; do :; done"], {
    reject: false,
  });
  onTestFinished(() => void busy.kill());
  const level = levels.find(({ name }) => name === "bubblewrap");
  const command = ["taskset", "-c", "0", "./a.out"];
  const [outcome] = await runJobs(level, cwd, { command, limits: { cpuSeconds: 0.3 } });
  expect([endingOf(outcome), outcome.stdout]).toEqual([0, "ONE\n"]);
});
