// OUT/.goldleaf/, where a graded class is kept.
//
//   class.jsonl       The class. One rename replaces it, so a kill leaves the old class or the new one.
//   files/DIGEST      Students' files and other bytes. They are written before the class that needs
//                     them, and removed only after the last class that did.
//   published.jsonl   The scores as they were last published, and released.jsonl as last released.
//   history.jsonl     Every change to a published score.
//   options.jsonl     The options of the last publishing, with a copy of its gradebook.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { digest, GraderError, type Tree, writeWhole } from "@goldleaf/base";
import { classVersion, readClass } from "./format/read-class.ts";
import { DamagedRecords, NewerRecords, parseRecords, recordLines } from "./record-file.ts";
import type {
  PublishedResult,
  PublishOptions,
  StoredChanges,
  StoredClass,
  StoredFile,
} from "./stored-class.ts";
import { asPublished } from "./stored-class.ts";

export const storeName = ".goldleaf";

/** The class cannot be read, but grading it again will fix that. */
export class DamagedStore extends GraderError {}

/** The version of the files other than the class. */
const otherVersion = 1;

type Occasion = "published" | "released";

/** A folder that somebody has put here is left alone. */
const filesIn = (dir: string): string[] =>
  (existsSync(dir) ? readdirSync(dir, { withFileTypes: true }) : [])
    .filter((entry) => !entry.isDirectory())
    .map(({ name }) => name);

export class ClassStore {
  readonly #out: string;
  readonly #dir: string;

  constructor(out: string) {
    this.#out = out;
    this.#dir = join(out, storeName);
  }

  get exists(): boolean {
    try {
      return statSync(this.path, { throwIfNoEntry: false }) !== undefined;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EACCES") throw error;
      throw new GraderError(
        `you may not read ${this.#dir}. Its owner can share the folder with a Unix group that you are in: chgrp -R GROUP ${this.#out} && chmod -R g+rwX ${this.#out}`,
      );
    }
  }

  /** The file that holds the class. A regrade replaces it. */
  get path(): string {
    return join(this.#dir, "class.jsonl");
  }

  /** Each publishing replaces it. */
  get optionsPath(): string {
    return join(this.#dir, "options.jsonl");
  }

  /** Undefined if no class is stored. Throws if it is damaged, or from a later release. */
  read(): StoredClass | undefined {
    const file = this.exists ? this.#readRecords("class.jsonl", classVersion) : undefined;
    return file && readClass(file.version, file.records);
  }

  /** Replaces the stored class, and then removes the files that only earlier ones needed. */
  write({ results, ...head }: StoredClass): void {
    const kept = results.flatMap(({ files = [], givenFiles = [] }) => [...files, ...givenFiles]);
    const needed = new Set(kept.map(({ id }) => id));
    // A whole class shares the same downloads, which need to be hashed only once.
    const ids = new Map<Buffer, string>();
    this.#writeRecords("class.jsonl", classVersion, [head, ...results], (bytes) => {
      const id = ids.get(bytes) ?? this.#saveBytes(bytes);
      ids.set(bytes, id);
      needed.add(id);
      return id;
    });
    const files = join(this.#dir, "files");
    for (const id of filesIn(files)) if (!needed.has(id)) rmSync(join(files, id), { force: true });
    // A run that was killed while it wrote leaves a temporary file, whose name ends in a number.
    for (const name of filesIn(this.#dir))
      if (/\.jsonl\.\d+$|^draft\.\d+$/.test(name)) rmSync(join(this.#dir, name), { force: true });
  }

  /** Keeps a submission's files for the class that is about to be written. */
  saveFiles(tree: Tree): StoredFile[] {
    return [...tree].flatMap(([path, entry]) =>
      entry.kind === "file"
        ? { path, id: this.#saveBytes(entry.bytes), executable: entry.executable }
        : [],
    );
  }

  readBytes(id: string): Buffer {
    const path = join(this.#dir, "files", id);
    const bytes = existsSync(path) ? readFileSync(path) : undefined;
    if (bytes === undefined || digest(bytes) !== id) throw this.#damaged(path);
    return bytes;
  }

  /**
   * Undefined if the class has never been published or released, whichever is asked. A damaged file also
   * gives undefined, since only a list of changes is lost.
   */
  readScores(occasion: Occasion): PublishedResult[] | undefined {
    return this.#readUnlessDamaged(`${occasion}.jsonl`) as PublishedResult[] | undefined;
  }

  writeScores(occasion: Occasion, results: PublishedResult[]): void {
    this.#writeRecords(`${occasion}.jsonl`, otherVersion, results.map(asPublished));
  }

  readHistory(): StoredChanges[] | undefined {
    return this.#readUnlessDamaged("history.jsonl") as StoredChanges[] | undefined;
  }

  writeHistory(history: StoredChanges[]): void {
    this.#writeRecords("history.jsonl", otherVersion, history);
  }

  readOptions(): PublishOptions | undefined {
    return this.#readUnlessDamaged("options.jsonl")?.[0];
  }

  writeOptions(options: PublishOptions): void {
    this.#writeRecords("options.jsonl", otherVersion, [options]);
  }

  #readUnlessDamaged(name: string): object[] | undefined {
    try {
      return this.#readRecords(name, otherVersion)?.records;
    } catch (error) {
      if (error instanceof DamagedStore) return undefined;
      throw error;
    }
  }

  #saveBytes(bytes: Buffer): string {
    const id = digest(bytes);
    const path = join(this.#dir, "files", id);
    if (!existsSync(path) || !readFileSync(path).equals(bytes)) writeWhole(path, bytes);
    return id;
  }

  #writeRecords(
    name: string,
    version: number,
    records: object[],
    saveBytes = (bytes: Buffer) => this.#saveBytes(bytes),
  ): void {
    writeWhole(join(this.#dir, name), recordLines(version, records, saveBytes));
  }

  #readRecords(name: string, newestVersion: number) {
    const path = join(this.#dir, name);
    if (!existsSync(path)) return undefined;
    const loaded = new Map<string, Buffer>();
    try {
      return parseRecords(readFileSync(path), newestVersion, (id) => {
        if (!loaded.has(id)) loaded.set(id, this.readBytes(id));
        return loaded.get(id) as Buffer;
      });
    } catch (error) {
      if (error instanceof NewerRecords)
        throw new GraderError(
          `${this.#out} was graded by a later release of Goldleaf; use that one, or another folder`,
        );
      throw error instanceof DamagedRecords ? this.#damaged(path) : error;
    }
  }

  #damaged(path: string): DamagedStore {
    return new DamagedStore(
      `${path} is damaged; to make it again, run \`grade class\` on the whole class with --out ${this.#out}. Your marks stay.`,
    );
  }
}
