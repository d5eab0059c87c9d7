// Starts run-jobs.ts at one level of isolation.
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect } from "vitest";
import { isSandbox, startNode } from "../../../../test/isolation.ts";
import { read, write } from "../../../../test/support.ts";

const [bundle] = buildSync({
  entryPoints: [join(__dirname, "run-jobs.ts")],
  bundle: true,
  platform: "node",
  write: false,
}).outputFiles;

/** The outcome of `command` for each of the `inputs`, on the files in the folder submission/ of `cwd`. */
export async function runJobs(level, cwd, { command, inputs = ["one"], limits = {}, forks }) {
  write(cwd, {
    "install/run-jobs.cjs": bundle.text,
    "install/runner.cjs": read(__dirname, "../../dist/runner.cjs"),
  });
  const request = {
    command,
    inputs,
    forks,
    limits: { cpuSeconds: 0.5, memoryMiB: 64, diskMiB: 8, ...limits },
    sandbox: { container: "container", user: "none", none: "none" }[level.isolation],
  };
  const { stdout, stderr } = await startNode(
    cwd,
    ["install/run-jobs.cjs", JSON.stringify(request)],
    level,
  );
  expect(stderr).toMatch(isSandbox(level.isolation) ? /^$/ : /^programs run without a sandbox.*$/);
  const { isolation, outcomes } = JSON.parse(stdout);
  expect(isolation).toBe(level.isolation);
  return outcomes;
}

/** How a run ended: the limit that stopped it, or else its signal, or else its exit status. */
export const endingOf = ({ limit, signal, exitCode }) => limit ?? signal ?? exitCode;
