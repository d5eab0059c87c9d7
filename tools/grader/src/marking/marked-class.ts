// An --out folder as it is at this moment. The files are the only truth: a regrade, a spreadsheet or a
// second `grade mark` may change them at any time, so each is read again whenever it has changed.

import { statSync } from "node:fs";
import { join } from "node:path";
import { digest, GraderError, isExpected, reasonOf } from "@goldleaf/base";
import {
  assignMarking,
  assignMarks,
  ClassStore,
  finalResults,
  gradedGroups,
  keptRoster,
  keysOfResult,
  lastGradebookIn,
  manualGroups,
  markingName,
  readMarking,
  readMarks,
  type StoredResult,
  withAcceptedNotes,
} from "#results";
import { anonymousVeil, noVeil, type Veil } from "./anonymous/veil.ts";
import { followBugs } from "./follow-bugs.ts";
import { stateOf } from "./marking-state.ts";
import type { Snapshot } from "./snapshot.ts";

export class MarkedClass {
  readonly dir: string;
  readonly store: ClassStore;
  readonly #cached = new Map<string, { stamp: string; value: unknown }>();
  #last: Snapshot | undefined;

  constructor(dir: string) {
    this.dir = dir;
    this.store = new ClassStore(dir);
  }

  /** Changes whenever one of the files does. */
  get revision(): string {
    return this.#stamps().join(" ");
  }

  /** Throws if a file is at fault. The result is shared, so it must not be changed. */
  read(): Snapshot {
    const [grading, csv, json, published] = this.#stamps();
    const graded = this.#keep("class", grading, () => this.store.read());
    if (graded === undefined) throw new GraderError(`${this.store.path} is gone`);
    const written = this.#keep("marking", json, () => readMarking(this.dir));
    const answered = grading + digest(written.answers);
    const stored = this.#keep("notes", answered, () => withAcceptedNotes(graded, written.answers));
    const { results, scheme } = stored;
    const ids = this.#keep("ids", answered, () => idsOf(results));
    const sheet = this.#keep("sheet", answered + csv, () => {
      const file = readMarks(this.dir, scheme);
      return { file, rows: assignMarks(file, results) };
    });
    const ofPublishing = this.#keep("options", grading + published, () => {
      const options = this.store.readOptions() ?? {};
      const roster = keptRoster(options, results);
      const sectionOf = ({ submission }: StoredResult) =>
        roster?.authorsOf.get(submission)?.[0]?.section;
      return { options, roster, sectionOf };
    });
    this.#last = this.#keep("all", grading + csv + json + published, () => {
      const marking = followBugs(written, stored);
      const entered = { ...sheet, marking, entries: assignMarking(marking, results) };
      const finalOf = finalResults(stored, entered, (id) => this.store.readBytes(id));
      const manual = manualGroups(gradedGroups(scheme));
      const snapshot: Snapshot = {
        ...{ ...entered, ...ids, ...ofPublishing, stored, grading, manual, finalOf },
        stateOf: (result) => stateOf(result, finalOf(result), snapshot),
      };
      return snapshot;
    });
    return this.#last;
  }

  /** While a file is at fault, the page shows the last good state, and the `problem`. */
  readOrLast(): { snapshot: Snapshot; problem?: string } {
    try {
      return { snapshot: this.read() };
    } catch (error) {
      if (this.#last === undefined || !isExpected(error)) throw error;
      return { snapshot: this.#last, problem: reasonOf(error) };
    }
  }

  /** The anonymous veil reads many files, so a veil is cached until the class or its roster changes. */
  veil(isAnonymous: boolean): Veil {
    const { snapshot } = this.readOrLast();
    const stamp = snapshot.grading + digest(lastGradebookIn(snapshot.options)?.base64);
    return this.#keep(`veil ${isAnonymous}`, stamp, () =>
      isAnonymous ? anonymousVeil(snapshot, this.store) : noVeil(snapshot),
    );
  }

  /** The student whom a request's body is about, if it names one. */
  studentIn(body: unknown): StoredResult | undefined {
    return this.#last?.byId.get(`${(body as { student?: unknown } | null | undefined)?.student}`);
  }

  #stamps(): [string, string, string, string] {
    const [marks, marking] = [join(this.dir, "marks.csv"), join(this.dir, markingName)];
    return [
      stampOf(this.store.path),
      stampOf(marks),
      stampOf(marking),
      stampOf(this.store.optionsPath),
    ];
  }

  /** Forgets the cached marks, because two writes within one tick of the clock can leave the same stamp. */
  forgetMarks(): void {
    for (const name of ["sheet", "marking", "all"]) this.#cached.delete(name);
  }

  #keep<T>(name: string, stamp: string, make: () => T): T {
    if (this.#cached.get(name)?.stamp !== stamp) this.#cached.set(name, { stamp, value: make() });
    return this.#cached.get(name)?.value as T;
  }
}

function stampOf(path: string): string {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats ? `${stats.ino}.${stats.size}.${stats.ctimeNs}` : "none";
}

function idsOf(results: StoredResult[]) {
  const byId = new Map<string, StoredResult>();
  for (const result of results) {
    const usual = digest(keysOfResult(result).toSorted()).slice(0, 16);
    byId.set(byId.has(usual) ? digest(result.submission).slice(0, 16) : usual, result);
  }
  return { byId, idOf: new Map([...byId].map(([id, { submission }]) => [submission, id])) };
}
