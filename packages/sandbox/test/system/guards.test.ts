// Every program here that misbehaves is bounded, so it ends by itself even if its guard fails.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { dirname } from "node:path";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { isRunning, isSandbox, levels, uniqueSleep } from "../../../../test/isolation.ts";
import { folder } from "../../../../test/support.ts";
import { endingOf, runJobs } from "./in-sandbox.ts";

const shout = "tr a-z A-Z";

describe.for(levels)("$name", (level) => {
  const { isolation, needs } = level;
  function run(context, script, options = {}) {
    for (const needed of needs) needed(context);
    return runJobs(level, folder({ "submission/main.sh": script }), {
      command: ["sh", "main.sh"],
      ...options,
    });
  }
  /** What each run printed. All must end well. */
  async function outputsOf(...args) {
    const outcomes = await run(...args);
    expect(outcomes.map(endingOf)).toEqual(outcomes.map(() => 0));
    return outcomes.map(({ stdout }) => stdout);
  }

  test.for([
    ["an endless loop", "i=0; while [ $i -lt 20000000 ]; do i=$((i+1)); done", "cpu"],
    ["an endless sleep", "sleep 20", "wall"],
    ["endless output", "yes | head -c 200000000", "output"],
    ["endless errors", "yes | head -c 200000000 >&2", "output"],
    ["a memory hog", "(head -c 300000000 /dev/zero; sleep 1) | tail -c 300000000", "memory"],
    ["a full disk", "for n in 1 2 3; do head -c 5000000 /dev/zero > $n; done", "disk"],
    ["a crash", "kill -SEGV $$", "SIGSEGV"],
    ["exit 139", "exit 139", 139],
  ])("%s", async ([, script, ending], context) => {
    expect((await run(context, script)).map(endingOf)).toEqual([ending]);
  });

  test("/dev/stdin and /dev/stdout work", async (context) => {
    expect(await outputsOf(context, `${shout} < /dev/stdin > /dev/stdout`)).toEqual(["ONE\n"]);
  });

  test("background children that hold the pipe neither delay the run nor outlive it", async (context) => {
    const time = uniqueSleep();
    const script = `sleep ${time} & setsid sleep ${time} & ${shout}`;
    expect(await outputsOf(context, script, { inputs: ["one", "two"] })).toEqual([
      "ONE\n",
      "TWO\n",
    ]);
    expect(isRunning(time)).toBe(false);
  });

  test("addresses are the same in every run", async (context) => {
    if ((await execa("setarch", ["-R", "true"], { reject: false })).failed)
      context.skip("needs setarch -R");
    const [first, second] = await outputsOf(context, "grep stack /proc/self/maps", {
      inputs: ["one", "two"],
    });
    expect(first).toContain("[stack]");
    expect(second).toBe(first);
  });

  test.runIf(!isSandbox(isolation))(
    "a folder that the program locked is removed all the same",
    async (context) => {
      const [printed] = await outputsOf(context, "mkdir -p locked/a; chmod 0 locked; pwd");
      const work = printed.trim();
      expect([work, existsSync(dirname(work))]).toEqual([
        expect.stringMatching(/^\/tmp\/.+\/work$/),
        false,
      ]);
    },
  );

  test("a program cannot keep one case's input for the next", async (context) => {
    const places = ["kept", "$HOME/kept", "../kept", "main.sh"];
    if (isolation !== "none")
      places.push(`/tmp/leaftest-${uniqueSleep()}`, `/dev/shm/${uniqueSleep()}`);
    if (isolation === "container") places.push("/var/tmp/kept", "/run/lock/kept", "/goldleaf/kept");
    const script = `read word; grep -hs '^#' ${places.join(" ")}
      for f in ${places.join(" ")}; do echo "#$word" >> $f; done
      mkdir locked; touch locked/$word; chmod 0 locked; echo $word | ${shout}\n`;
    expect(await outputsOf(context, script, { inputs: ["one", "two", "three"] })).toEqual([
      "ONE\n",
      "TWO\n",
      "THREE\n",
    ]);
    if (isolation === "user") expect(places.slice(-2).filter(existsSync)).toEqual([]);
  });

  if (isolation === "none") return;

  test("300 children are refused, and the next case runs", async (context) => {
    const time = uniqueSleep();
    const script = `read w; [ $w = two ] || for i in $(seq 300); do sleep ${time} & done; echo $w | ${shout}`;
    const limits = { cpuSeconds: 2, memoryMiB: 512 };
    const [first, second] = await run(context, script, { inputs: ["one", "two"], limits });
    expect([first.limit, first.exitCode > 0, first.stderr]).toEqual([
      undefined,
      true,
      expect.stringMatching(/fork/),
    ]);
    expect([endingOf(second), second.stdout, isRunning(time)]).toEqual([0, "TWO\n", false]);
  });

  test("a program has no capability", async (context) => {
    const [printed] = await outputsOf(context, "grep -E '^Cap(Prm|Eff|Amb)' /proc/self/status");
    expect(printed).toMatch(/^CapPrm:\t0{16}\nCapEff:\t0{16}\nCapAmb:\t0{16}\n$/);
  });

  test("a program cannot read or signal its runner", async (context) => {
    const script = `kill -STOP $PPID 2> /dev/null; cat /proc/$PPID/environ 2> /dev/null; ${shout}`;
    expect(await outputsOf(context, script)).toEqual(["ONE\n"]);

    // As a control, the same commands do stop and read the program's own child.
    const control = `sleep 5 & child=$!; sleep 0.1
      for pid in $child $PPID; do
        kill -STOP $pid 2> /dev/null; sleep 0.1
        grep -q '^State:.T' /proc/$pid/status && echo stopped
        grep -q '^State:.[RSD]' /proc/$pid/status && echo running
        cat /proc/$pid/environ 2> /dev/null | grep -qa PATH= && echo read || echo unread
        kill -CONT $pid 2> /dev/null
      done; kill $child`;
    expect(await outputsOf(context, control, { limits: { cpuSeconds: 2 } })).toEqual([
      "stopped\nread\nrunning\nunread\n",
    ]);
  });

  if (isolation === "user") return;

  test("a program reaches no port, and sees none of the instructor's environment", async (context) => {
    const server = createServer((client) => client.end("reached\n")).listen(0, "127.0.0.1");
    onTestFinished(() => server.close());
    await once(server, "listening");
    const script = `bash -c 'cat < /dev/tcp/127.0.0.1/${server.address().port}'; echo "[$XDG_CACHE_HOME]"`;
    expect(await outputsOf(context, script)).toEqual(["[]\n"]);
  });
});
