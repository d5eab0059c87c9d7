import { randomInt } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { GraderError } from "../base/errors.ts";
import { plainEnv, prlimit, runnerCommand, type Sandbox, scratchFolder } from "./sandbox.ts";

/** systemd assigns this range to nothing, and it lies within the 65,536 ids of a container. */
const [firstUid, lastUid] = [60_600, 61_183];

/**
 * A user id that no account, process or other runner has. With an id each, submissions cannot
 * signal or read one another, and the kernel's limit on processes counts them apart.
 */
export async function claimUser(): Promise<{ uid: number; release(): void }> {
  const accounts = existsSync("/etc/passwd") ? readFileSync("/etc/passwd", "latin1") : "";
  const ownerOf = (pid: string) => statSync(`/proc/${pid}`, { throwIfNoEntry: false })?.uid;
  const busy = new Set(readdirSync("/proc").filter(Number).map(ownerOf));

  for (let tries = 0; tries < 2000; tries++) {
    const uid = randomInt(firstUid, lastUid + 1);
    if (busy.has(uid) || accounts.includes(`:${uid}:`)) continue;
    // An abstract socket is a lock that the kernel drops however this process ends.
    const lock = createServer((client) => client.destroy()).unref();
    const claimed = await new Promise((resolve) => {
      lock.once("error", () => resolve(false)).listen(`\0goldleaf-uid-${uid}`, () => resolve(true));
    });
    if (claimed) return { uid, release: () => lock.close() };
  }
  throw new GraderError(`no user id from ${firstUid} to ${lastUid} is free to run programs as`);
}

/** For root without bubblewrap, as in Docker and on Gradescope. */
export function otherUser(path: string): Sandbox {
  const commons = ["/tmp", "/var/tmp", "/dev/shm", "/run/lock"].filter(existsSync);
  const prepare: Sandbox["prepare"] = async (treeBytes, limits) => {
    const { uid, release } = await claimUser();
    const setup = {
      // Root's own TMPDIR may be closed to that user.
      folder: scratchFolder("/tmp"),
      uid,
      family: "uid" as const,
      commons,
      launcher: prlimit(treeBytes, limits),
      env: plainEnv(path),
    };
    return { command: runnerCommand(), setup, release };
  };
  return { isolation: "user", path, prepare };
}
