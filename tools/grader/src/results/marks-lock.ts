import { join } from "node:path";
import { GraderError, makeFolder } from "@goldleaf/base";
import { lock } from "proper-lockfile";
import { storeName } from "./class-store.ts";

/** A holder that was killed keeps the others waiting for this long. */
const staleMs = 5000;

/**
 * Lets one process at a time read, change and write marks.csv and marking.json. This lock is separate from
 * the folder's own, which a regrade holds for minutes, so that marking can go on meanwhile.
 */
export async function withMarksLock<T>(dir: string, work: () => T): Promise<T> {
  const lockfilePath = join(dir, storeName, "marks.lock");
  makeFolder(join(dir, storeName), 0o700);
  const unlock = await lock(lockfilePath, {
    lockfilePath,
    realpath: false,
    stale: staleMs,
    retries: { retries: 600, factor: 1, minTimeout: 25, randomize: true },
    onCompromised() {},
  }).catch((error) => {
    throw error.code === "ELOCKED" ? new GraderError(`another run keeps ${lockfilePath}`) : error;
  });
  try {
    return work();
  } finally {
    await unlock().catch(() => {});
  }
}
