// A command that serves several jobs is held to each job's limits. Every program that misbehaves here is bounded.
import { describe, expect, test } from "vitest";
import { levels } from "../../../../test/isolation.ts";
import { folder, need } from "../../../../test/support.ts";
import { endingOf, runJobs } from "./in-sandbox.ts";

const server = `import os, sys, time
channel, started = int(os.environ["GOLDLEAF_FORKS"]), time.time_ns()
while child := os.fork():
    os.write(channel, b"%d\\n" % os.waitpid(child, 0)[1])
    if not os.read(channel, 1): sys.exit()
print(started, os.path.exists("left"), flush=True)
open("left", "w")
def spin(seconds):
    while time.process_time() < seconds: pass
exec(open("input").read())`;

describe.for(levels)("$name", (level) => {
  async function run(context, inputs) {
    for (const needed of level.needs) needed(context);
    need(context, "python3");
    const cwd = folder({ "submission/server.py": server });
    return runJobs(level, cwd, { command: ["/usr/bin/python3", "server.py"], inputs, forks: true });
  }

  test("one start serves each job, with its own files, ending and time", async (context) => {
    const inputs = ["spin(0.3)", "spin(0.3); sys.exit(3)", "os.kill(os.getpid(), 11)", "spin(0.3)"];
    const outcomes = await run(context, inputs);
    expect(outcomes.map(endingOf)).toEqual([0, 3, "SIGSEGV", 0]);
    expect([...new Set(outcomes.map(({ stdout }) => stdout))]).toEqual([
      expect.stringMatching(/False/),
    ]);
  });

  test.for([
    ["spin(5)", "cpu"],
    ["held = b'x' * 200_000_000; time.sleep(1)", "memory"],
    ["os.kill(os.getppid(), 9); time.sleep(1)", "SIGKILL"],
    ["os.fork() or time.sleep(5)", 0],
  ])("after %s, the next job gets a new start", async ([input, ending], context) => {
    const outcomes = await run(context, ["", input, ""]);
    expect(outcomes.map(endingOf)).toEqual([0, ending, 0]);
    expect(outcomes[2].stdout).not.toBe(outcomes[0].stdout);
  });
});
