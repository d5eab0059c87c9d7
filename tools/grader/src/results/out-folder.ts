import { randomUUID } from "node:crypto";
import {
  appendFileSync,
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join, parse } from "node:path";
import { setTimeout } from "node:timers/promises";
import {
  type Content,
  decodeFile,
  digest,
  digestOfFile,
  type Files,
  GraderError,
  isInside,
  makeFolder,
  outRecordName,
  writeWhole,
} from "@goldleaf/base";
import { lock } from "proper-lockfile";
import * as z from "zod";
import { storeName } from "./class-store.ts";
import { closeToOthers } from "./out-access.ts";

const seedName = "seed.txt";

/** A lock that its holder has not renewed for this long was left by a run that was killed. */
const staleLockMs = 20_000;

/** It says which run claimed the folder last. */
const holderName = `${storeName}/holder`;

/**
 * Each file is listed here before it is replaced, so that the next run recognises it if this one is killed.
 */
const journalName = `${storeName}/writing`;

/** The folder of `grade class`. It replaces or removes a file only if that is as it wrote it. */
export class OutFolder {
  readonly dir: string;
  readonly #warn: (message: string) => void;
  /** The digest of each file that the grader wrote. */
  #written = new Map<string, string>();
  readonly #token = randomUUID();
  #unlock: (() => Promise<void>) | undefined;

  /** Refuses a folder that cannot be used, and writes nothing yet. */
  constructor(dir: string, warn: (message: string) => void) {
    this.dir = dir;
    this.#warn = warn;
    if (statSync(dir, { throwIfNoEntry: false })?.isDirectory() === false) {
      throw new GraderError(`--out ${dir}: this is a file, not a folder`);
    }
    const isOurs = existsSync(join(dir, outRecordName));
    const names = ["report.json", "grades.csv", "index.html", seedName];
    const foreign = !isOurs && names.find((name) => existsSync(join(dir, name)));
    if (foreign) {
      throw new GraderError(
        `--out ${dir} holds a ${foreign} that Goldleaf did not write; choose another folder`,
      );
    }
  }

  /** The seed of the last run into this folder. */
  keptSeed(): string | undefined {
    const file = join(this.dir, seedName);
    return (existsSync(file) && decodeFile(readFileSync(file)).trim()) || undefined;
  }

  /** Keeps `seed` for the next run, which can then use what this one has cached, even if it is killed. */
  keepSeed(seed: string): void {
    writeWhole(join(this.dir, seedName), `${seed}\n`);
  }

  /** The files whose names match, among those that the grader wrote and nobody has changed. */
  unchangedFiles(names: RegExp): Files {
    const ours = [...readRecord(join(this.dir, outRecordName))].filter(
      ([name, written]) => names.test(name) && digestOf(join(this.dir, name)) === written,
    );
    return new Map(ours.map(([name]) => [name, readFileSync(join(this.dir, name))]));
  }

  /** Waits until no other run is using the folder. */
  async claim(signal: AbortSignal): Promise<void> {
    closeToOthers(this.dir);
    for (let tries = 0; !(await this.#tryLock()); tries++) {
      if (tries === 0) this.#warn(`another run is using ${this.dir}; waiting for it to end`);
      await setTimeout(250, undefined, { signal });
    }
    try {
      writeWhole(join(this.dir, holderName), this.#token);
      this.#written = readRecord(join(this.dir, outRecordName));
      for (const [name, written] of readJournal(join(this.dir, journalName)))
        if (digestOf(join(this.dir, name)) === written) this.#written.set(name, written);
      this.#saveRecord();
    } catch (error) {
      await this.release();
      throw error;
    }
  }

  /** Throws if another run has taken the folder, which can happen while this one is suspended. */
  requireClaim(): void {
    const path = join(this.dir, holderName);
    if (existsSync(path) && readFileSync(path, "utf8") === this.#token) return;
    throw new GraderError(
      `another run has used ${this.dir} while this one was stopped, so this one has changed no grade. Run the command again.`,
    );
  }

  async release(): Promise<void> {
    await this.#unlock?.().catch(() => {});
  }

  /** Copies the last run's report and grades to where no later run touches them, and returns the folder. */
  keepEarlier(): string {
    const folder = (n: number) => join(this.dir, `earlier-${n}`);
    let n = 1;
    while (existsSync(folder(n))) n++;
    makeFolder(folder(n));
    for (const name of ["report.json", "grades.csv"]) {
      const file = join(this.dir, name);
      if (existsSync(file)) copyFileSync(file, join(folder(n), name));
    }
    return folder(n);
  }

  /** Writes the files, and removes what an earlier run wrote that is not among them. */
  replaceWith(files: Iterable<[string, Content]>): void {
    const stale = new Set(this.#written.keys());
    try {
      for (const [name, content] of files) {
        stale.delete(name);
        this.#write(name, content);
      }
      for (const name of stale) {
        const path = join(this.dir, name);
        if (isInside(path, this.dir) && digestOf(path) === this.#written.get(name))
          this.#remove(path);
        this.#written.delete(name);
      }
      this.#clearKeptPages();
    } finally {
      this.#saveRecord();
    }
  }

  async #tryLock(): Promise<boolean> {
    try {
      const lockfilePath = join(this.dir, ".lock");
      // Losing the lock matters only if another run has used the folder, which `requireClaim` finds out.
      this.#unlock = await lock(this.dir, {
        lockfilePath,
        stale: staleLockMs,
        onCompromised() {},
      });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ELOCKED") return false;
      throw error;
    }
  }

  #write(name: string, content: Content): void {
    const [path, draft] = [join(this.dir, name), join(this.dir, storeName, "draft")];
    // Every file is drafted in the store, so that a run which is killed leaves nothing in feedback/.
    // What comes in pieces is written first, since its digest is known only at its end.
    const isWhole = typeof content === "string" || content instanceof Uint8Array;
    if (!isWhole) writeWhole(draft, content);
    const fresh = isWhole ? digest(Buffer.from(content)) : digestOfFile(draft);
    const present = digestOf(path);
    if (present !== fresh) {
      if (present !== undefined && present !== this.#written.get(name)) this.#setAside(name);
      appendFileSync(join(this.dir, journalName), `${fresh}${name}\0`);
      if (isWhole) writeWhole(draft, content);
      makeFolder(dirname(path));
      renameSync(draft, path);
    } else if (!isWhole) rmSync(draft);
    this.#written.set(name, fresh);
  }

  /** Also removes the folders that this leaves empty. An empty case folder would be an error. */
  #remove(path: string): void {
    rmSync(path);
    for (let dir = dirname(path); readdirSync(dir).length === 0; dir = dirname(dir)) rmdirSync(dir);
  }

  /** A page may show hidden groups, so it is kept outside feedback/, all of which goes to students. */
  #setAside(file: string): void {
    const { dir, name, ext } = parse(file.replace(/\.kept-\d+(?=\.html$)/, ""));
    const folder = join(this.dir, dir === "" ? "" : `kept-${dir}`);
    const candidate = (n: number) => join(folder, `${name}.kept-${n}${ext}`);
    let n = 1;
    while (existsSync(candidate(n))) n++;
    const path = join(this.dir, file);
    makeFolder(dirname(candidate(n)));
    renameSync(path, candidate(n));
    this.#warn(`${path} was not as Goldleaf wrote it, so it is kept as ${candidate(n)}`);
  }

  /** A folder from an earlier release can have set-aside pages, and drafts of pages, in feedback/ itself. */
  #clearKeptPages(): void {
    const dir = join(this.dir, "feedback");
    for (const page of existsSync(dir) ? readdirSync(dir) : []) {
      const name = `feedback/${page}`;
      if (/\.kept-\d+\.html$|\.html\.\d+$/.test(page) && !this.#written.has(name))
        this.#setAside(name);
    }
  }

  #saveRecord(): void {
    writeWhole(join(this.dir, outRecordName), JSON.stringify(Object.fromEntries(this.#written)));
    rmSync(join(this.dir, journalName), { force: true });
  }
}

const digestOf = (path: string) => (existsSync(path) ? digestOfFile(path) : undefined);

/** Each entry is a digest of 32 characters, a name and a NUL. */
function readJournal(path: string): [name: string, digest: string][] {
  const entries = existsSync(path) ? readFileSync(path, "utf8").split("\0").slice(0, -1) : [];
  return entries.map((entry) => [entry.slice(32), entry.slice(0, 32)]);
}

function readRecord(path: string): Map<string, string> {
  try {
    const record = z.record(z.string(), z.string()).parse(JSON.parse(readFileSync(path, "utf8")));
    return new Map(Object.entries(record));
  } catch {
    // Without the record every file counts as the user's, so none is lost.
    return new Map();
  }
}
