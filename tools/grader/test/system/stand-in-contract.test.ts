// The logic tests rely on the stand-in machine, so it must answer a job as the real sandbox does.
import { helperLimits } from "@goldleaf/sandbox";
import { expect, onTestFinished, test } from "vitest";
import { openThisMachine } from "../../src/cli/machine.ts";
import { standIn, treeOf } from "../stand-in.ts";

const limits = { ...helperLimits, cpuSeconds: 5, wallSeconds: 30 };

// What it is, the program for the stand-in, the same program for the shell, and the job's own keys.
const programs = [
  ["silence", "", ""],
  ["stdin", "return stdin.toUpperCase()", "tr a-z A-Z", { stdin: Buffer.from("one\n") }],
  ["no stdin", "return stdin", "cat"],
  [
    "arguments",
    "return args.join('|')",
    `printf '%s|%s' "$@"`,
    { argv: ["js", "main", "a b", "c"] },
  ],
  ["a shell line", "return args[0]", 'printf "$1"', { argv: ["/bin/sh", "-c", "js main a"] }],
  ["a variable", "return env.WORD", 'printf "$WORD"', { env: { WORD: "hi" } }],
  ["a file of the tree", "return files.data", "cat data"],
  [
    "a file of the job",
    "return files.data",
    "cat data",
    { files: new Map([["data", Buffer.from("own")]]) },
  ],
  ["a failure", "return { stderr: 'no', exitCode: 3 }", "printf no >&2; exit 3"],
  ["a log", "return { stdout: 'a', stderr: 'b' }", "printf a; printf b >&2", { log: true }],
  ["a signal", "return { signal: 'SIGSEGV' }", "kill -SEGV $$"],
  ["an output file", "return { write: { out: 'x' } }", "printf x > out", { outputs: ["out"] }],
  ["an output file that is not written", "", "", { outputs: ["out"] }],
  [
    "a change, which the next job does not see",
    "return { stdout: files.data, write: { data: 'new' } }",
    "cat data; printf new > data",
    { changes: true },
  ],
  [
    "a limit",
    "return { limit: 'wall', signal: 'SIGKILL' }",
    "exec sleep 10",
    { limits: { ...limits, wallSeconds: 0.3 } },
  ],
];

test("the stand-in and the real sandbox give the same outcomes for the same jobs", async () => {
  const { machine, close } = openThisMachine(new AbortController().signal, { jobs: 1 });
  onTestFinished(close);
  const fake = standIn();
  expect(Object.keys(fake)).toEqual(expect.arrayContaining(Object.keys(machine)));

  const options = { isRequired: false, toolchain: [], secrets: [] };
  const pairs = [
    [fake.trusted, machine.trusted],
    [await fake.confined(options), await machine.confined(options)],
  ];
  for (const [fakeSandbox, realSandbox] of pairs) {
    for (const [name, inJs, inShell, keys] of programs) {
      const job = { argv: ["js", "main"], limits, ...keys };
      expect
        .soft(await runTwice(fakeSandbox, inJs, job), `${name}, under ${realSandbox.isolation}`)
        .toEqual(await runTwice(realSandbox, inShell, job));
    }
  }
});

/** In the real sandbox, `js` is a script that hands its file to the shell. */
async function runTwice(sandbox, main, job) {
  const scripts = { js: '#!/bin/sh\nexec sh "$@"\n' };
  const workspace = sandbox.open({ tree: treeOf({ main, data: "given" }), scripts });
  const outcomes = [await workspace.run(job), await workspace.run(job)];
  await workspace.close();
  return outcomes.map(comparable);
}

/** Times and the load on the machine differ from run to run, so only the times' type is kept. */
function comparable({ cpuSeconds, wallSeconds, starved: _, files, ...rest }) {
  return {
    ...rest,
    times: [typeof cpuSeconds, typeof wallSeconds],
    files: [...files].map(([path, { kind, bytes }]) => [path, kind, `${bytes}`]),
  };
}
