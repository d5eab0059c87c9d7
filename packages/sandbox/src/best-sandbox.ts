import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { GraderError } from "@goldleaf/base";
import { bubblewrap } from "./bubblewrap.ts";
import { type IsolationLevel, unconfined } from "./level.ts";
import type { Host, SandboxOptions } from "./machine.ts";
import { doesNotWork, noSandbox } from "./no-sandbox.ts";
import { otherUser } from "./other-user.ts";
import type { ProcessSandbox } from "./process-sandbox.ts";

interface Choice {
  options: SandboxOptions;
  /** False under --no-sandbox. */
  useBubblewrap: boolean;
  whyNoBubblewrap(): string | undefined;
  openAt(level: IsolationLevel): ProcessSandbox;
  warn(message: string): void;
}

/** The best isolation that works on this machine, found by trying it. */
export async function openBestSandbox(host: Host, choice: Choice): Promise<ProcessSandbox> {
  const options = { ...choice.options, toolchain: choice.options.toolchain.filter(existsSync) };
  const own = options.toolchain.flatMap((dir) => [`${dir}/bin`, dir]);
  const nodeFolder = dirname(host.node.path);
  const path = [...new Set([...own, "/usr/local/bin", "/usr/bin", "/bin", nodeFolder])].join(":");

  // Without address randomisation, a stray read gives the same result in every run. Docker does not
  // allow turning it off.
  const canFixAddresses = spawnSync("setarch", ["-R", "true"]).status === 0;
  const open = (level: IsolationLevel) =>
    choice.openAt(canFixAddresses ? withFixedAddresses(host, level) : level);

  let problem = choice.useBubblewrap ? choice.whyNoBubblewrap() : "--no-sandbox was given.";
  if (problem === undefined) {
    const canSize = spawnSync("bwrap", ["--help"], { encoding: "utf8" }).stdout.includes("--size");
    const sandbox = open(bubblewrap(host, path, options, canSize));
    const failure = await sandbox.problem();
    if (failure === undefined) return sandbox;
    await sandbox.close();
    problem = doesNotWork(failure);
  }
  if (choice.useBubblewrap && options.isRequired)
    throw new GraderError(
      noSandbox([problem, "With --container, Docker or Podman is used in its place."]),
    );
  choice.warn(
    choice.useBubblewrap
      ? `programs run without a sandbox, so check only code that you trust. ${problem}\n\`grade doctor\` says how to get one.`
      : `programs run without a sandbox, since ${problem}`,
  );
  if (host.platform === "linux" && host.user?.uid === 0) return open(otherUser(host, path));
  return open(unconfined(host, [...own, host.env.PATH, nodeFolder].join(":")));
}

/** Starts the runner under setarch, and its programs inherit the setting. */
function withFixedAddresses(host: Host, level: IsolationLevel): IsolationLevel {
  const prepare: IsolationLevel["prepare"] = async (runner) => {
    const launch = await level.prepare(runner);
    if (!("command" in launch)) return launch;
    const node = launch.command.lastIndexOf(host.node.path);
    return { ...launch, command: launch.command.toSpliced(node, 0, "setarch", "-R") };
  };
  return { ...level, prepare };
}
