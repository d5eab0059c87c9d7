// How the grader uses the sandbox. The sandbox's own guards are tested in packages/sandbox.
// Every program here that misbehaves is bounded, so it ends by itself even if its guard fails.
import { chmodSync, cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  isRunning,
  isSandbox,
  levels,
  startNode,
  uniqueSleep,
} from "../../../../test/isolation.ts";
import {
  check,
  folder,
  grade,
  graded,
  need,
  needSandbox,
  read,
  right,
  root,
  shout,
  write,
} from "../helpers.ts";

test.for([
  ["an endless loop", "i=0; while [ $i -lt 20000000 ]; do i=$((i+1)); done", "timed-out", "CPU"],
  ["an endless sleep", "sleep 20", "timed-out", "still waiting"],
  ["endless output", "yes | head -c 200000000", "output-limit", "1024 KiB"],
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
])("%s gets its status and its message", async ([, script, status, message]) => {
  const { checks } = await check(script, { limits: { seconds: 0.5, memoryMiB: 64, diskMiB: 8 } });
  expect(checks[0]).toMatchObject({ status, message: expect.stringContaining(message) });
});

describe.for(levels)("$name", ({ isolation, asRoot, needs }) => {
  /** Runs a copy of the grader, since a plain user may be unable to read the checkout. */
  function run(cwd, args) {
    for (const path of [
      "package.json",
      "tools/grader/dist",
      "tools/grader/templates",
      "apps/game-cli/dist",
      "apps/animal-cli/dist",
    ])
      cpSync(join(root, path), join(cwd, "install", path), { recursive: true });
    return startNode(cwd, ["install/tools/grader/dist/grade.cjs", ...args], { asRoot });
  }
  const flags = [
    "--json",
    "--jobs=1",
    ...({ bubblewrap: [], container: ["--container"] }[isolation] ?? ["--no-sandbox"]),
  ];
  function prepare(context, script, config = {}) {
    for (const needed of needs) needed(context);
    const limits = { seconds: 0.5, memoryMiB: 64, diskMiB: 8, ...config.limits };
    return folder({ ...shout({ ...config, limits }, ["one"]), "s/main.sh": script });
  }
  async function checkIn(cwd) {
    const { stdout, stderr } = await run(cwd, ["check", "hw", "s", ...flags]);
    expect(stderr.includes("programs run without a sandbox")).toBe(!isSandbox(isolation));
    const report = JSON.parse(stdout);
    expect(report.isolation).toBe(isolation);
    return report.results[0];
  }

  const isOnOurDisk = !isSandbox(isolation);

  test("a build may record its own path", async (context) => {
    const build = 'ln -s "$PWD/main.sh" link; echo "sh $PWD/link" > start.sh';
    const cwd = prepare(context, right, { submission: { build, run: "sh start.sh" } });
    expect((await checkIn(cwd)).score).toBe(10);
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

  test.runIf(isolation === "container")(
    "a program finds nothing that the instructor's commands can read",
    async (context) => {
      const script = `find /goldleaf /opt /box /tmp -name 'own*' -o -name 'game*' -o -name stdout | grep -v goldleaf-node; echo searched`;
      const cwd = prepare(context, script, {
        explain: "sh {assignment}/own.sh",
        shrink: true,
        limits: { seconds: 5 },
      });
      write(cwd, { "hw/own.sh": 'cat "$(dirname "$0")/cases/one/expected/stdout"' });
      const [check] = (await checkIn(cwd)).checks;
      expect([check.evidence.actual, check.counterexample.explanation]).toEqual([
        "searched\n",
        expect.stringContaining("ONE"),
      ]);
    },
  );

  if (isolation !== "bubblewrap") return;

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
