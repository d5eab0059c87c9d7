// What to tell someone whose machine has no sandbox.
import { spawnSync } from "node:child_process";
import type { Host } from "./machine.ts";

/**
 * Why bubblewrap cannot be used here, and how to fix that if possible. Returns undefined if a trial run
 * works.
 */
export function whyNoBubblewrap({ platform, user, env }: Host): string | undefined {
  if (platform !== "linux") return "bubblewrap exists only for Linux.";
  const help = spawnSync("bwrap", ["--help"], { encoding: "utf8", env });
  if (help.error)
    return "bubblewrap is not installed. On Debian or Ubuntu: sudo apt-get install bubblewrap";
  if (!help.stdout.includes("--perms"))
    return "This bubblewrap is too old, since Goldleaf needs version 0.5 or later.";
  const namespaces = ["pid", "net", "ipc", "uts", ...(user?.uid === 0 ? [] : ["user"])];
  const args = [
    ...namespaces.map((name) => `--unshare-${name}`),
    "--ro-bind",
    "/",
    "/",
    "--proc",
    "/proc",
  ];
  const trial = spawnSync("bwrap", [...args, "/bin/sh", "-c", ":"], { encoding: "utf8", env });
  return trial.status === 0 ? undefined : doesNotWork(trial.stderr.trim());
}

export const doesNotWork = (failure: string): string =>
  `bubblewrap does not work here (${failure}).`;

export const noSandbox = (problems: string[]): string =>
  [
    "students' code must run in a sandbox, and this machine has none. Either of these will do:",
    ...problems.map((problem) => `  ${problem.replaceAll("\n", "\n  ")}`),
    "`grade doctor` checks both. On a machine that you can throw away, you can use --no-sandbox instead.",
  ].join("\n");
