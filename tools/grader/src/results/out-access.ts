// The --out folder holds the hidden tests and all the grades, so it is closed to the machine's other users.

import { chmodSync, existsSync, statSync } from "node:fs";
import { GraderError, makeFolder } from "@goldleaf/base";

const [sticky, setGroup, ofGroup, ofOthers] = [0o1000, 0o2000, 0o070, 0o007];

/** Makes the folder if need be. A Unix group with which the instructor has shared it keeps its access. */
export function closeToOthers(dir: string): void {
  const isNew = !existsSync(dir);
  makeFolder(dir);
  const { mode, gid } = statSync(dir);
  if (mode & sticky && mode & ofOthers)
    throw new GraderError(
      `--out ${dir}: every user shares this folder; choose a new one inside it`,
    );
  // A folder that is closed to the others already has the access that someone chose for it.
  if (!isNew && (mode & ofOthers) === 0) return;
  // biome-ignore lint/style/noRestrictedGlobals: os.userInfo() fails for a user that the system does not list.
  const isShared = (mode & setGroup) !== 0 || gid !== process.getgid?.();
  try {
    chmodSync(dir, mode & 0o7777 & ~ofOthers & ~(isShared ? 0 : ofGroup));
  } catch {
    throw new GraderError(
      `--out ${dir}: every user can read this folder, and only its owner can close it; choose a new one inside it`,
    );
  }
}
