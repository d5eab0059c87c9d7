// Caches the outcomes of runs, keyed by everything that led to them. Verdicts are not cached: judging
// is cheap, so new goldens, points or comparisons take effect without running anything.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { digest, makeFolder, reasonOf, writeWhole } from "@goldleaf/base";
import type { Cache, Host } from "./machine.ts";

const day = 86_400_000;
const keepDays = 30;

export class DiskCache implements Cache {
  readonly folder: string;
  readonly #warn: (message: string) => void;
  /** Part of every key, so that another version of Goldleaf reads none of this one's entries. */
  readonly #salt: string = "";
  #dir: string | undefined;

  /** A cache that is not `enabled` neither reads nor writes. */
  constructor({ env, scripts }: Host, enabled: boolean, warn: (message: string) => void) {
    this.folder = join(env.XDG_CACHE_HOME || join(homedir(), ".cache"), "goldleaf");
    this.#warn = warn;
    if (!enabled) return;
    this.#dir = join(this.folder, "runs");
    const code = new Set([scripts.grader, scripts.runner, ...scripts.commands.values()]);
    this.#salt = digest([...code].filter(existsSync).map((path) => readFileSync(path)));
    this.#disableOnError(() => {
      makeFolder(this.folder, 0o700);
      prune(this.folder);
    });
  }

  get isEnabled(): boolean {
    return this.#dir !== undefined;
  }

  read<T>(key: string): T | undefined {
    if (this.#dir === undefined) return undefined;
    try {
      return deserialize(readFileSync(join(this.#dir, digest(this.#salt, key))));
    } catch {
      // The entry is absent or damaged. Either way it is made again.
      return undefined;
    }
  }

  write(key: string, value: unknown): void {
    this.#disableOnError((dir) => writeWhole(join(dir, digest(this.#salt, key)), serialize(value)));
  }

  #disableOnError(use: (dir: string) => void): void {
    try {
      if (this.#dir !== undefined) use(this.#dir);
    } catch (error) {
      this.#warn(`going on without the cache: ${reasonOf(error)}`);
      this.#dir = undefined;
    }
  }
}

/** A cache with the same folder that neither reads nor writes entries. */
export const withoutEntries = ({ folder }: Cache): Cache => ({
  folder,
  isEnabled: false,
  read: () => undefined,
  write() {},
});

/** Once a day, removes what was written more than `keepDays` ago. */
function prune(root: string): void {
  const age = (path: string) =>
    Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  const marker = join(root, "pruned");
  if (age(marker) < day) return;
  writeWhole(marker, "");
  for (const dir of ["runs", "failing"].map((name) => join(root, name)).filter(existsSync)) {
    for (const path of readdirSync(dir).map((name) => join(dir, name))) {
      if (age(path) > keepDays * day) rmSync(path, { recursive: true, force: true });
    }
  }
}
