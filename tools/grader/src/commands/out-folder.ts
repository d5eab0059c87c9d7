import { existsSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import * as z from "zod";
import { outRecordName as recordName } from "../assignment/sources.ts";
import { digest } from "../base/digest.ts";
import { GraderError } from "../base/errors.ts";
import { isInside, writeWhole } from "../base/paths.ts";
import { decodeFile } from "../base/text.ts";
import { secretSeed } from "./flags.ts";
import { warn } from "./output.ts";

const seedName = "seed.txt";

/** The folder of `grade class`. It replaces or removes a file only if that is as it wrote it. */
export class OutFolder {
  readonly #dir: string;
  /** The digest of each file that the grader wrote. */
  readonly #written: Map<string, string>;

  /** Refuses a folder that cannot be used, and writes nothing yet. */
  constructor(dir: string) {
    this.#dir = dir;
    if (statSync(dir, { throwIfNoEntry: false })?.isDirectory() === false) {
      throw new GraderError(`--out ${dir}: this is a file, not a folder`);
    }
    const isOurs = existsSync(join(dir, recordName));
    const names = ["report.json", "grades.csv", "index.html", seedName];
    const foreign = !isOurs && names.find((name) => existsSync(join(dir, name)));
    if (foreign) {
      throw new GraderError(
        `--out ${dir} holds a ${foreign} that Goldleaf did not write; choose another folder`,
      );
    }
    this.#written = isOurs ? readRecord(join(dir, recordName)) : new Map();
  }

  /** The given seed, else the last run's, else a new secret one. It is kept for the next run. */
  settleSeed(given: string | undefined): string {
    const file = join(this.#dir, seedName);
    const kept = existsSync(file) ? decodeFile(readFileSync(file)).trim() : "";
    const seed = given ?? (kept || secretSeed());
    this.#saveRecord();
    writeWhole(file, `${seed}\n`, 0o600);
    return seed;
  }

  /** Writes the files, and removes what an earlier run wrote that is not among them. */
  replaceWith(...lists: Iterable<[string, string | Buffer]>[]): void {
    const stale = new Set(this.#written.keys());
    try {
      for (const files of lists) {
        for (const [name, content] of files) {
          stale.delete(name);
          this.#write(name, content);
        }
      }
      for (const name of stale) {
        const path = join(this.#dir, name);
        if (isInside(path, this.#dir) && digestOf(path) === this.#written.get(name)) rmSync(path);
        this.#written.delete(name);
      }
    } finally {
      this.#saveRecord();
    }
  }

  #write(name: string, content: string | Buffer): void {
    const path = join(this.#dir, name);
    const [fresh, present] = [digest(Buffer.from(content)), digestOf(path)];
    if (present !== fresh) {
      if (present !== undefined && present !== this.#written.get(name)) setAside(path);
      writeWhole(path, content);
    }
    this.#written.set(name, fresh);
  }

  #saveRecord(): void {
    writeWhole(join(this.#dir, recordName), JSON.stringify(Object.fromEntries(this.#written)));
  }
}

const digestOf = (path: string) => (existsSync(path) ? digest(readFileSync(path)) : undefined);

function readRecord(path: string): Map<string, string> {
  try {
    return new Map(
      Object.entries(
        z.record(z.string(), z.string()).parse(JSON.parse(readFileSync(path, "utf8"))),
      ),
    );
  } catch {
    // Without the record every file counts as the user's, so none is lost.
    return new Map();
  }
}

function setAside(path: string): void {
  const { dir, name, ext } = parse(path);
  const candidate = (n: number) => join(dir, `${name}.kept-${n}${ext}`);
  let n = 1;
  while (existsSync(candidate(n))) n++;
  renameSync(path, candidate(n));
  warn(`${path} was not as Goldleaf wrote it, so it is kept as ${candidate(n)}`);
}
