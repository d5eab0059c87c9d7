import { randomInt } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { GraderError, realPath } from "@goldleaf/base";
import { type IsolationLevel, plainEnv, prlimit, runnerCommand, scratchFolder } from "./level.ts";
import type { Host } from "./machine.ts";

/**
 * Isolates programs by running them as another user. It is for root without bubblewrap, as in Docker
 * and on Gradescope.
 */
export function otherUser(host: Host, path: string): IsolationLevel {
  const sharedFolders = ["/tmp", "/var/tmp", "/dev/shm", "/run/lock"].filter(existsSync);
  // Root's own TMPDIR may be closed to the other user.
  const scratchParent = realPath("/tmp");
  const prepare: IsolationLevel["prepare"] = async (runner) => {
    const { uid, release } = await claimUser();
    const setup = {
      folder: scratchFolder(scratchParent, runner.folderId),
      uid,
      ownProcesses: "uid" as const,
      sharedFolders,
      launcher: prlimit(runner),
      env: plainEnv(path),
      scripts: runner.scripts,
    };
    return { command: runnerCommand(host), setup, release };
  };
  return { isolation: "user", path, scratchParent, prepare };
}

/** systemd assigns this range to nothing, and it lies within the 65,536 ids of a container. */
export const [firstUid, lastUid] = [60_600, 61_183];

/**
 * A user id that no person, process or other runner has. With an id each, submissions cannot
 * signal or read one another, and the kernel's limit on processes counts them apart.
 */
export async function claimUser(): Promise<{ uid: number; release(): void }> {
  const accounts = existsSync("/etc/passwd") ? readFileSync("/etc/passwd", "latin1") : "";
  const ownerOf = (pid: string) => statSync(`/proc/${pid}`, { throwIfNoEntry: false })?.uid;
  const busy = new Set(readdirSync("/proc").filter(Number).map(ownerOf));
  // Accounts created for Goldleaf are preferred, since a program can look up their names.
  const ours = [...accounts.matchAll(/^goldleaf-\d+:[^:]*:(\d+):/gm)]
    .map(([, uid]) => Number(uid))
    .filter((uid) => uid >= firstUid && uid <= lastUid);

  for (let tries = 0; tries < 2000; tries++) {
    const uid = ours[tries] ?? randomInt(firstUid, lastUid + 1);
    if (busy.has(uid) || (!ours.includes(uid) && accounts.includes(`:${uid}:`))) continue;
    // An abstract socket is a lock that the kernel drops however this process ends.
    const lock = createServer((client) => client.destroy()).unref();
    const claimed = await new Promise((resolve) => {
      lock.once("error", () => resolve(false)).listen(`\0goldleaf-uid-${uid}`, () => resolve(true));
    });
    if (claimed) return { uid, release: () => lock.close() };
  }
  throw new GraderError(`no user id from ${firstUid} to ${lastUid} is free to run programs as`);
}
