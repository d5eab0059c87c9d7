import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { execa } from "execa";
import { GraderError, reasonOf } from "../base/errors.ts";
import { bubblewrap } from "./bubblewrap.ts";
import { choreLimits } from "./limits.ts";
import { otherUser } from "./other-user.ts";
import { type Sandbox, unconfined } from "./sandbox.ts";
import type { Slots } from "./slots.ts";
import { runOnce } from "./workspace.ts";

export interface IsolationWish {
  bubblewrap: "required" | "preferred" | "waived";
  toolchain: string[];
  secrets: string[];
  warn(message: string): void;
}

/** The best isolation that works on this machine, found by trying it. */
export async function chooseSandbox(wish: IsolationWish, slots: Slots): Promise<Sandbox> {
  const toolchain = wish.toolchain.filter(existsSync);
  const own = toolchain.flatMap((dir) => [`${dir}/bin`, dir]);
  const system = ["/usr/local/bin", "/usr/bin", "/bin", dirname(process.execPath)];
  const path = [...new Set([...own, ...system])].join(":");

  // With fixed addresses, a stray read gives the same result in every run. Docker refuses them.
  const canFix = !(await execa("setarch", ["-R", "true"], { reject: false })).failed;
  const prefix = canFix ? ["setarch", "-R"] : [];

  if (wish.bubblewrap !== "waived") {
    let problem = "bubblewrap is not installed";
    const help = await execa("bwrap", ["--help"], { reject: false });
    if (help.exitCode !== undefined) {
      const view = { path, toolchain, secrets: wish.secrets };
      const sandbox = startedBy(prefix, bubblewrap(view, help.stdout.includes("--size")));
      const failure = await failureOf(sandbox, slots);
      if (failure === undefined) return sandbox;
      problem = `bubblewrap does not work here (${failure})`;
      if (wish.bubblewrap === "preferred") wish.warn(problem);
    }
    if (wish.bubblewrap === "required") throw new GraderError(withoutBubblewrap(problem));
  }
  if (process.platform === "linux" && process.getuid?.() === 0)
    return startedBy(prefix, otherUser(path));
  return startedBy(
    prefix,
    unconfined([...own, process.env.PATH, dirname(process.execPath)].join(":")),
  );
}

/** Puts `prefix` before the runner, whose programs inherit what it sets. */
function startedBy(prefix: string[], sandbox: Sandbox): Sandbox {
  const prepare: Sandbox["prepare"] = async (...args) => {
    const launch = await sandbox.prepare(...args);
    const runner = launch.command.lastIndexOf(process.execPath);
    return { ...launch, command: launch.command.toSpliced(runner, 0, ...prefix) };
  };
  return { ...sandbox, prepare };
}

async function failureOf(sandbox: Sandbox, slots: Slots): Promise<string | undefined> {
  const job = { argv: ["true"], limits: choreLimits, log: true };
  try {
    const { exitCode, stdout } = await runOnce({ sandbox, slots, scripts: {} }, job);
    return exitCode === 0 ? undefined : stdout.toString().trim();
  } catch (error) {
    return reasonOf(error).replace("could not run true: ", "");
  }
}

const withoutBubblewrap = (problem: string) => `${problem}.
A class is strangers' code, so it runs in a sandbox. To get one on Debian or Ubuntu:
  sudo apt-get install bubblewrap
Ubuntu 24.04 and later must also allow it:
  sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
On a machine that you can throw away, such as a container, --no-sandbox does without.`;
