import { readFileSync } from "node:fs";
import { MiB } from "@goldleaf/base";
import { type IsolationLevel, plainEnv, prlimit, runnerCommand, userName } from "./level.ts";
import type { Host, SandboxOptions } from "./machine.ts";
import { readOnlyMounts } from "./mounts.ts";
import { claimUser } from "./other-user.ts";

const dropCapabilities = ["setpriv", "--inh-caps=-all", "--ambient-caps=-all", "--"];
const runnerThreads = 4;
const folder = "/box/run";
/** No program can change this folder, so the runner need not scan it after each run. */
const scriptFolder = "/goldleaf-bin";
const hostname = "goldleaf";
const sharedFolders = ["/box", "/tmp", "/dev/shm"];

/** `canSize` is whether this bubblewrap knows --size, which came with version 0.7. */
export function bubblewrap(
  host: Host,
  path: string,
  options: SandboxOptions,
  canSize: boolean,
): IsolationLevel {
  const isRoot = host.user?.uid === 0;
  // Setting the kernel's limits on the runner saves a process for each case. It cannot be done for root
  // inside a user namespace, whose other processes would count against the limit.
  const limitsRunner = !isRoot || /^\s*0\s+0\s/.test(readFileSync("/proc/self/uid_map", "latin1"));
  const mounts = readOnlyMounts(host, options);

  const prepare: IsolationLevel["prepare"] = async ({ treeBytes, limits, scripts }) => {
    // Leave room for inputs, and for the runner to notice that the limit was passed before the disk is
    // full.
    const diskBytes = treeBytes + (limits.diskMiB + 256) * MiB;
    const processes = limits.processes + (isRoot ? 0 : runnerThreads);
    const kernelLimits = prlimit({ treeBytes, limits: { ...limits, processes } });
    const user = isRoot ? await claimUser() : undefined;
    const files = {
      ...nameFiles(user ? { uid: user.uid, gid: user.uid } : host.user),
      ...scriptFiles(scripts),
    };
    const size = canSize ? ["--size", String(Math.ceil(diskBytes))] : [];
    const command = [
      ["bwrap", "--die-with-parent", "--new-session", "--as-pid-1", "--hostname", hostname],
      ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
      // Programs must not be able to trace the runner. Under root they are another user. Otherwise
      // the runner holds a capability that they lack, and so the kernel forbids it.
      isRoot
        ? [
            "--cap-drop",
            "ALL",
            ...["SETUID", "SETGID", "SETPCAP"].flatMap((cap) => ["--cap-add", `CAP_${cap}`]),
          ]
        : ["--unshare-user", "--cap-add", "CAP_KILL"],
      ["--proc", "/proc", "--dev", "/dev", "--dir", "/etc", "--dir", scriptFolder],
      sharedFolders.flatMap((dir) => ["--perms", "1777", ...size, "--tmpfs", dir]),
      Object.keys(files).flatMap((name, i) => ["--perms", "0755", "--file", `${3 + i}`, name]),
      mounts,
      ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/"],
      // Drop root's capabilities first. Otherwise the kernel turns address randomisation back on
      // at each exec.
      isRoot ? ["setpriv", "--bounding-set=-all,+setuid,+setgid", "--"] : [],
      limitsRunner ? kernelLimits : [],
      runnerCommand(host, "/runner.cjs"),
    ].flat();
    const setup = {
      folder,
      uid: user?.uid,
      ownProcesses: "all" as const,
      sharedFolders,
      launcher: isRoot ? (limitsRunner ? [] : kernelLimits) : dropCapabilities,
      env: plainEnv(path),
      scripts: scriptFolder,
    };
    return { command, inputs: Object.values(files), setup, release: user?.release };
  };
  return { isolation: "bubblewrap", path, prepare };
}

/**
 * Programs may look up their user and host names. These files answer without revealing anything about
 * the machine.
 */
const nameFiles = ({ uid, gid } = { uid: 0, gid: 0 }) => ({
  "/etc/passwd": `${userName}:x:${uid}:${gid}:${userName}:${folder}/tmp:/bin/sh\n`,
  "/etc/group": `${userName}:x:${gid}:\n`,
  "/etc/hosts": `127.0.0.1 localhost ${hostname}\n`,
});

const scriptFiles = (scripts: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(scripts).map(([name, body]) => [
      `${scriptFolder}/${name}`,
      `#!/bin/sh\n${body}\n`,
    ]),
  );
