// A program that uses the sandbox and nothing else, so that the tests can run it as any user.
// It runs a command on the files in submission/, once for each input, and prints the outcomes.
import { resolve } from "node:path";
import { fileEntry, readTree } from "@goldleaf/base";
import { helperLimits, openMachine, TimeoutRetry, withCpu } from "../../src/index.ts";

async function main({ command, inputs, limits, forks, sandbox: wanted }) {
  const runner = resolve("install/runner.cjs");
  const host = {
    env: process.env,
    platform: process.platform,
    user: { uid: process.getuid(), gid: process.getgid() },
    node: {
      path: process.execPath,
      version: process.version,
      libraries: () => process.report.getReport().sharedObjects,
    },
    scripts: { grader: process.argv[1], runner, commands: new Map() },
  };
  const { signal } = new AbortController();
  const options = {
    workers: 1,
    useCache: false,
    sandbox: wanted,
    mayInstall: true,
    tell() {},
    toolchain: [],
    secrets: [],
    signal,
    warn: console.error,
  };
  const { machine: outer, close } = openMachine(host, options);
  const environment = {
    name: "the test",
    files: () =>
      new Map([
        [
          "install.sh",
          fileEntry(
            forks
              ? "apt-get update && apt-get install -y --no-install-recommends python3-minimal"
              : "",
          ),
        ],
      ]),
    assignmentFiles: () => new Map(),
    explain: String,
  };
  const machine = (await outer.inContainers(environment, false)) ?? outer;
  const sandbox = await machine.confined({ isRequired: true, toolchain: [], secrets: [] });
  const workspace = sandbox.open({ tree: readTree("submission"), scripts: {} });
  const retry = new TimeoutRetry();
  const outcomes = [];
  for (const input of inputs) {
    const job = {
      argv: command,
      ...(forks
        ? { forks, files: new Map([["input", Buffer.from(input)]]) }
        : { stdin: Buffer.from(`${input}\n`) }),
      limits: withCpu({ ...helperLimits, ...limits }, limits.cpuSeconds),
    };
    const { limit, signal, exitCode, stdout, stderr } = await retry.run(job, (attempt, alone) =>
      workspace.run(attempt, { alone }),
    );
    outcomes.push({ limit, signal, exitCode, stdout: `${stdout}`, stderr: `${stderr}` });
  }
  await close();
  console.log(JSON.stringify({ isolation: sandbox.isolation, outcomes }));
}

main(JSON.parse(process.argv[2]));
