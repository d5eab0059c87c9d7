import { BadSubmission, count, MiB } from "@goldleaf/base";

/** The limits on a submission's size. Ignored files count toward none of them. */
export const intakeLimits = { bytes: 200 * MiB, files: 20_000, archives: 3, depth: 40 };

/** Counts files and bytes, and refuses the submission as soon as either is past its limit. */
export class SizeLimit {
  #files = 0;
  #bytes = 0;

  /** The refusal names the outermost folder of `path`, which is likely the one to leave out. */
  add(path: string, bytes: number): void {
    this.#files += 1;
    this.#bytes += bytes;
    const where = () => `; the limit was passed at ${path.replace(/\/.*/s, "/")}`;
    if (this.#files > intakeLimits.files) {
      throw new BadSubmission(`it holds more than ${count(intakeLimits.files, "file")}${where()}`);
    }
    if (this.#bytes > intakeLimits.bytes) {
      throw new BadSubmission(
        `it is larger than ${intakeLimits.bytes / MiB} MiB unpacked${where()}`,
      );
    }
  }
}

const bombLimits = {
  /** Files and folders looked at. */
  entries: 500_000,
  /** Bytes of archives kept in memory. */
  held: 500 * MiB,
  /** Bytes of tar archives read through, since a tar has no index. */
  scanned: 2048 * MiB,
};

type Work = keyof typeof bombLimits;

/** Limits the work of listing a submission's contents, which happens before any file can be ignored. */
export class BombGuard {
  readonly #scale: number;
  readonly #spent = { entries: 0, held: 0, scanned: 0 };

  /** A class's download gets a `scale` above 1. */
  constructor(scale = 1) {
    this.#scale = scale;
  }

  spend(work: Work, amount: number): void {
    this.#spent[work] += amount;
    const limit = bombLimits[work] * this.#scale;
    if (this.#spent[work] <= limit) return;
    const excess = {
      entries: `holds more than ${count(limit, "file")}`,
      held: `is larger than ${limit / MiB} MiB packed`,
      scanned: `is larger than ${limit / MiB / 1024} GiB unpacked`,
    };
    throw new BadSubmission(`it ${excess[work]}, which is too much to look through`);
  }
}
