import type { Outcome } from "./job.ts";
import type { Cache } from "./machine.ts";

/** The cached outcomes of one workspace's jobs. They are stored as one entry, which is faster than many. */
export class CachedRuns {
  readonly #cache: Cache;
  readonly #key: string;
  readonly #lasting: Map<string, Outcome>;
  readonly #started = new Map<string, Promise<Outcome>>();
  #changed = false;

  constructor(cache: Cache, key: string) {
    this.#cache = cache;
    this.#key = key;
    this.#lasting = cache.read(key) ?? new Map();
  }

  /** `isCacheable` decides which outcomes are worth keeping for a later command. */
  async get(key: string, run: () => Promise<Outcome>, isCacheable: (outcome: Outcome) => boolean) {
    const found = this.#lasting.get(key) ?? this.#started.get(key);
    if (found !== undefined) return found;
    const running = run();
    this.#started.set(key, running);
    const outcome = await running;
    if (isCacheable(outcome)) {
      this.#lasting.set(key, outcome);
      this.#changed = true;
    }
    return outcome;
  }

  save(): void {
    if (this.#changed) this.#cache.write(this.#key, this.#lasting);
    this.#changed = false;
  }
}

/**
 * False if the run may have been kept waiting for a CPU, or killed because the machine ran out of
 * memory.
 */
export const isRepeatable = ({ limit, starved, signal }: Outcome): boolean =>
  limit === undefined ? signal !== "SIGKILL" : !(limit === "wall" && starved);

/** The instructor's commands are not isolated, so any failure of theirs may be caused by the machine. */
export const hasSucceeded = ({ exitCode, limit }: Outcome): boolean =>
  exitCode === 0 && limit === undefined;
