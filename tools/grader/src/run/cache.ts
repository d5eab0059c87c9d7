// Outcomes, kept by the content of all that led to them. Verdicts are never kept: judging is cheap,
// so new goldens, points or comparisons take effect without running anything.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { digest } from "../base/digest.ts";
import { reasonOf } from "../base/errors.ts";
import { runnerPath } from "../base/install.ts";
import { writeWhole } from "../base/paths.ts";

const day = 86_400_000;
const keepDays = 30;

export const cacheFolder = (): string =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "goldleaf");

export class Cache {
  readonly #warn: (message: string) => void;
  readonly #salt: string = "";
  #dir: string | undefined;

  /** A cache that is not `enabled` neither reads nor writes. */
  constructor(enabled: boolean, warn: (message: string) => void) {
    this.#warn = warn;
    if (!enabled) return;
    this.#dir = join(cacheFolder(), "runs");
    this.#salt = digest(readFileSync(__filename), readFileSync(runnerPath));
    this.#orDoWithout((dir) => {
      mkdirSync(dir, { recursive: true, mode: 0o700 });
      prune(cacheFolder());
    });
  }

  read<T>(key: string): T | undefined {
    if (this.#dir === undefined) return undefined;
    try {
      return deserialize(readFileSync(join(this.#dir, digest(this.#salt, key))));
    } catch {
      // Absent or damaged: either way it is made again.
      return undefined;
    }
  }

  write(key: string, value: unknown): void {
    this.#orDoWithout((dir) => writeWhole(join(dir, digest(this.#salt, key)), serialize(value)));
  }

  #orDoWithout(use: (dir: string) => void): void {
    try {
      if (this.#dir !== undefined) use(this.#dir);
    } catch (error) {
      this.#warn(`going on without the cache: ${reasonOf(error)}`);
      this.#dir = undefined;
    }
  }
}

/** Many small results under one key, read at once and written at once. */
export class Memo<T> {
  readonly #cache: Cache;
  readonly #key: string;
  readonly #known: Map<string, T>;
  readonly #pending = new Map<string, Promise<T>>();
  #changed = false;

  constructor(cache: Cache, key: string) {
    this.#cache = cache;
    this.#key = key;
    this.#known = cache.read(key) ?? new Map();
  }

  /** `lasts` tells the results that hold for good from those that may be bad luck. */
  async get(key: string, make: () => Promise<T>, lasts = (_: T) => true): Promise<T> {
    const found = this.#known.get(key) ?? this.#pending.get(key);
    if (found !== undefined) return found;
    const making = make();
    this.#pending.set(key, making);
    const value = await making;
    if (lasts(value)) {
      this.#known.set(key, value);
      this.#changed = true;
    }
    return value;
  }

  save(): void {
    if (this.#changed) this.#cache.write(this.#key, this.#known);
    this.#changed = false;
  }
}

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
