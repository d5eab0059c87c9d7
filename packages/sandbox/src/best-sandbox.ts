import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { GraderError } from "@goldleaf/base";
import { bubblewrap } from "./bubblewrap.ts";
import { howToGetSandbox } from "./how-to-get.ts";
import { type IsolationLevel, unconfined } from "./level.ts";
import type { Host, SandboxOptions } from "./machine.ts";
import { otherUser } from "./other-user.ts";
import type { ProcessSandbox } from "./process-sandbox.ts";

interface Choice {
  options: SandboxOptions;
  /** False under --no-sandbox. */
  useBubblewrap: boolean;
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

  if (choice.useBubblewrap) {
    const help = spawnSync("bwrap", ["--help"], { encoding: "utf8" });
    let problem = "bubblewrap is not installed";
    const isInstalled = help.error === undefined;
    if (isInstalled && !help.stdout.includes("--perms")) {
      problem = "this bubblewrap is too old: Goldleaf needs version 0.5 or later";
    } else if (isInstalled) {
      const sandbox = open(bubblewrap(host, path, options, help.stdout.includes("--size")));
      const failure = await sandbox.problem();
      if (failure === undefined) return sandbox;
      await sandbox.close();
      problem = `bubblewrap does not work here (${failure})`;
    }
    if (options.isRequired) throw new GraderError(howToGetSandbox(problem, host.platform));
    if (isInstalled) choice.warn(problem);
  }
  if (host.platform === "linux" && host.user?.uid === 0) return open(otherUser(host, path));
  return open(unconfined(host, [...own, host.env.PATH, nodeFolder].join(":")));
}

/** Starts the runner under setarch, and its programs inherit the setting. */
function withFixedAddresses(host: Host, level: IsolationLevel): IsolationLevel {
  const prepare: IsolationLevel["prepare"] = async (runner) => {
    const launch = await level.prepare(runner);
    const node = launch.command.lastIndexOf(host.node.path);
    return { ...launch, command: launch.command.toSpliced(node, 0, "setarch", "-R") };
  };
  return { ...level, prepare };
}
