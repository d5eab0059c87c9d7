import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { bin, folder, need, shout } from "../helpers.ts";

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
  expect(JSON.parse(stdout).results[0].checks[0]).toMatchObject({ status: "passed" });
});
