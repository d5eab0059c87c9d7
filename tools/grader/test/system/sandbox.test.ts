// Every program here that misbehaves is bounded, so it ends by itself even if its guard fails.
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { execa, execaSync } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  folder,
  grade,
  graded,
  need,
  needRoot,
  needSandbox,
  read,
  right,
  root,
  shout,
  statuses,
  write,
} from "../helpers.ts";

const isRoot = process.getuid() === 0;

/** Runs a copy of the grader as a user who is not root. */
function asPlainUser(cwd, args) {
  if (!isRoot) return grade(cwd, args);
  for (const path of ["package.json", "tools/grader/dist"]) {
    cpSync(join(root, path), join(cwd, "install", path), { recursive: true });
  }
  const user = { uid: 65534, gid: 65534, reject: false };
  // A Node in root's home must be copied. One from conda needs the libraries beside it, and must not.
  const isOpen = !execaSync(process.execPath, ["-v"], { ...user, cwd: "/" }).failed;
  const node = isOpen ? process.execPath : join(cwd, "install/node");
  if (!isOpen) cpSync(process.execPath, node);
  chmodSync(cwd, 0o777);
  const env = { PATH: "/usr/local/bin:/usr/bin:/bin", XDG_CACHE_HOME: join(cwd, ".cache") };
  const options = { cwd, env, extendEnv: false, ...user };
  return execa(node, ["install/tools/grader/dist/grade.cjs", ...args], options);
}

const levels = [
  {
    name: "bubblewrap as root",
    isolation: "bubblewrap",
    run: grade,
    needs: [needRoot, needSandbox],
  },
  { name: "bubblewrap", isolation: "bubblewrap", run: asPlainUser, needs: [needSandbox] },
  { name: "another user", isolation: "user", run: grade, needs: [needRoot] },
  { name: "no isolation", isolation: "none", run: asPlainUser, needs: [(c) => need(c, "prlimit")] },
];

/** A number of seconds to sleep that no other process on the machine has in its command line. */
const uniqueSleep = () => `20.${Math.floor(Math.random() * 1e9)}`;

const isRunning = (word) =>
  readdirSync("/proc").some((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(word);
    } catch {
      return false;
    }
  });

describe.for(levels)("$name", ({ isolation, run, needs }) => {
  const flags = ["--json", "--jobs=1", ...(isolation === "bubblewrap" ? [] : ["--no-sandbox"])];
  function prepare(context, script, config = {}, words = ["one"]) {
    for (const needed of needs) needed(context);
    const limits = { seconds: 0.5, memoryMiB: 64, diskMiB: 8, ...config.limits };
    return folder({ ...shout({ ...config, limits }, words), "s/main.sh": script });
  }
  async function checkIn(cwd) {
    const { stdout, stderr } = await run(cwd, ["check", "hw", "s", ...flags]);
    expect(stderr).toBe("");
    const report = JSON.parse(stdout);
    expect(report.isolation).toBe(isolation);
    return report.results[0];
  }
  const check = (...args) => checkIn(prepare(...args));

  test.for([
    ["an endless loop", "i=0; while [ $i -lt 20000000 ]; do i=$((i+1)); done", "timed-out", "CPU"],
    ["an endless sleep", "sleep 20", "timed-out", "still waiting"],
    ["endless output", "yes | head -c 200000000", "output-limit", "1024 KiB"],
    ["endless errors", "yes | head -c 200000000 >&2", "output-limit", "1024 KiB"],
    [
      "a memory hog",
      "(head -c 300000000 /dev/zero; sleep 1) | tail -c 300000000",
      "memory-limit",
      "64 MiB",
    ],
    [
      "a full disk",
      "for n in 1 2 3; do head -c 5000000 /dev/zero > $n; done",
      "output-limit",
      "8 MiB",
    ],
    ["a crash", "kill -SEGV $$", "crashed", "segmentation fault"],
    ["exit 139", "exit 139", "crashed", "status 139"],
    ["/dev/stdin and /dev/stdout", "tr a-z A-Z < /dev/stdin > /dev/stdout", "passed", ""],
  ])("%s", async ([, script, status, message], context) => {
    const { checks } = await check(context, script);
    expect(checks[0]).toMatchObject({ status, message: expect.stringContaining(message) });
  });

  test("background children that hold the pipe neither delay the run nor outlive it", async (context) => {
    const time = uniqueSleep();
    const script = `sleep ${time} & setsid sleep ${time} & ${right}`;
    expect((await check(context, script, {}, ["one", "two"])).score).toBe(10);
    expect(isRunning(time)).toBe(false);
  });

  test("addresses are the same in every run", async (context) => {
    if ((await execa("setarch", ["-R", "true"], { reject: false })).failed)
      context.skip("needs setarch -R");
    const { checks } = await check(context, "grep stack /proc/self/maps", {}, ["one", "two"]);
    expect(checks[0].evidence.actual).toContain("[stack]");
    expect(checks[1].evidence.actual).toBe(checks[0].evidence.actual);
  });

  // Under bubblewrap the files are on a disk that only the sandbox has, so there is none to look for.
  const isOnOurDisk = isolation !== "bubblewrap";

  test.runIf(isOnOurDisk)(
    "a folder that the program locked is removed all the same",
    async (context) => {
      const { checks } = await check(context, "mkdir -p locked/a; chmod 0 locked; pwd");
      const work = checks[0].evidence.actual.trim();
      expect([work, existsSync(dirname(work))]).toEqual([
        expect.stringMatching(/^\/tmp\/.+\/work$/),
        false,
      ]);
    },
  );

  test("a build may record its own path", async (context) => {
    const build = 'ln -s "$PWD/main.sh" link; echo "sh $PWD/link" > start.sh';
    expect((await check(context, right, { submission: { build, run: "sh start.sh" } })).score).toBe(
      10,
    );
  });

  test("a program cannot keep one case's input for the next", async (context) => {
    const places = ["kept", "$HOME/kept", "../kept", "main.sh"];
    if (isolation !== "none")
      places.push(`/tmp/leaftest-${uniqueSleep()}`, `/dev/shm/${uniqueSleep()}`);
    const script = `read word; grep -hs '^#' ${places.join(" ")}
      for f in ${places.join(" ")}; do echo "#$word" >> $f; done
      mkdir locked; touch locked/$word; chmod 0 locked; echo $word | ${right}`;
    expect((await check(context, script, {}, ["one", "two", "three"])).score).toBe(10);
    if (isolation === "user") expect(places.slice(-2).filter(existsSync)).toEqual([]);
  });

  test.for([
    ["is a link", (golden) => `ln -s ${golden} out`, "out is a link"],
    ["came with the submission", () => "true", "out was not written"],
  ])("an expected file that %s does not count", async ([, script, message], context) => {
    const cwd = prepare(context, "");
    const golden = "hw/cases/one/expected/out";
    write(cwd, {
      [golden]: "secret\n",
      "s/out": "secret\n",
      "s/main.sh": `${script(join(cwd, golden))}; ${right}`,
    });
    expect((await checkIn(cwd)).checks[0].message).toContain(message);
  });

  test.for(["SIGINT", "SIGKILL"])(
    "%s leaves no process and no scratch folder",
    async (signal, context) => {
      const time = uniqueSleep();
      const cwd = prepare(context, `exec sleep ${time}`, { limits: { seconds: 10 } });
      const running = run(cwd, ["check", "hw", "s", ...flags]);
      await expect.poll(() => isRunning(time), { timeout: 30_000 }).toBe(true);
      const own = readdirSync("/tmp").filter((name) => {
        const script = `/tmp/${name}/work/main.sh`;
        return name.startsWith("goldleaf-") && existsSync(script) && read(script).includes(time);
      });
      expect(own).toHaveLength(isOnOurDisk ? 1 : 0);
      running.kill(signal);
      expect((await running).stdout).toBe("");
      const isLeft = () => isRunning(time) || own.some((name) => existsSync(`/tmp/${name}`));
      await expect.poll(isLeft, { timeout: signal === "SIGINT" ? 100 : 10_000 }).toBe(false);
    },
  );

  if (isolation === "none") return;

  test("300 children are refused, and the next case runs", async (context) => {
    const time = uniqueSleep();
    const script = `read w; [ $w = two ] || for i in $(seq 300); do sleep ${time} & done; echo $w | ${right}`;
    const result = await check(context, script, { limits: { seconds: 2, memoryMiB: 512 } }, [
      "one",
      "two",
    ]);
    expect([statuses(result), isRunning(time)]).toEqual([["crashed", "passed"], false]);
    expect(result.checks[0].evidence.stderr).toMatch(/fork/);
  });

  test("a program has no capability", async (context) => {
    const script = `grep -E '^Cap(Prm|Eff|Amb)' /proc/self/status | grep -v 0000000000000000; ${right}`;
    expect((await check(context, script)).score).toBe(10);

    // As a control, the three sets can be read, so the silence above is no failure of grep.
    const { checks } = await check(context, "grep -E '^Cap(Prm|Eff|Amb)' /proc/self/status");
    expect(checks[0].evidence.actual).toMatch(/^CapPrm:\t0{16}\nCapEff:\t0{16}\nCapAmb:\t0{16}\n$/);
  });

  test("a program cannot read or signal its runner", async (context) => {
    const script = `kill -STOP $PPID 2> /dev/null; cat /proc/$PPID/environ 2> /dev/null; ${right}`;
    expect((await check(context, script)).score).toBe(10);

    // As a control, the same commands do stop and read the program's own child.
    const control = `sleep 5 & child=$!; sleep 0.1
      for pid in $child $PPID; do
        kill -STOP $pid 2> /dev/null; sleep 0.1
        grep -q '^State:.T' /proc/$pid/status && echo stopped
        grep -q '^State:.[RSD]' /proc/$pid/status && echo running
        cat /proc/$pid/environ 2> /dev/null | grep -qa PATH= && echo read || echo unread
        kill -CONT $pid 2> /dev/null
      done; kill $child`;
    const { checks } = await check(context, control, { limits: { seconds: 2 } });
    expect(checks[0].evidence.actual).toBe("stopped\nread\nrunning\nunread\n");
  });

  if (isolation === "user") return;

  test("neither a program nor its Makefile can read the golden", async (context) => {
    need(context, "make");
    const cwd = prepare(context, "", { submission: { build: "make", toolchain: ["/tmp"] } });
    write(cwd, { "hw/assignment.yaml": read(cwd, "hw/assignment.yaml").replace("/tmp", cwd) });
    chmodSync(cwd, 0o777);
    const golden = join(cwd, "hw/cases/one/expected/stdout");
    write(cwd, {
      open: "readable\n",
      "s/Makefile": `all:\n\t-cat ${golden} ${cwd}/open > stolen\n`,
      "s/main.sh": `cat stolen ${golden} ${cwd}/s/Makefile; true`,
    });
    expect((await checkIn(cwd)).checks[0].evidence.actual).toBe("readable\n");
  });

  test("a program reaches no port, and sees none of the instructor's environment", async (context) => {
    const server = createServer((client) => client.end("reached\n")).listen(0, "127.0.0.1");
    onTestFinished(() => server.close());
    await once(server, "listening");
    const script = `bash -c 'cat < /dev/tcp/127.0.0.1/${server.address().port}'; echo "[$XDG_CACHE_HOME]"`;
    expect((await check(context, script)).checks[0].evidence.actual).toBe("[]\n");
  });
});

test.for([
  ["/usr/bin/python3", { run: "python3 m.py" }, "m.py", "print(input().upper())"],
  [
    "node",
    { run: "node m.js" },
    "m.js",
    "console.log(require('fs').readFileSync('/dev/stdin', 'utf8').toUpperCase())",
  ],
  [
    "javac",
    { build: "javac M.java", run: "java M" },
    "M.java",
    `class M { public static void main(String[] a) {
    System.out.println(new java.util.Scanner(System.in).next().toUpperCase()); } }`,
  ],
])(
  "%s works in the sandbox under the default limits",
  async ([tool, submission, name, code], context) => {
    needSandbox(context);
    need(context, tool);
    const { report, score } = await graded(
      folder({ ...shout({ submission }), [`s/${name}`]: code }),
      ["check", "hw", "s"],
    );
    expect([report.isolation, score]).toEqual(["bubblewrap", 10]);
  },
);

test("a toolchain outside /usr is asked for, and works once it is named", async (context) => {
  needSandbox(context);
  const files = { "kit/bin/shouter": `#!/bin/sh\n${right}`, "s/main.sh": "" };
  const cwd = folder({ ...shout({ submission: { run: "shouter" } }), ...files });
  chmodSync(join(cwd, "kit/bin/shouter"), 0o755);
  const { stderr, exitCode } = await grade(cwd, ["check", "hw", "s"]);
  expect([exitCode, stderr.includes("--toolchain")]).toEqual([2, true]);
  expect((await graded(cwd, ["check", "hw", "s", "--toolchain", "kit"])).score).toBe(10);
});
