// Every change to a published score, with its reason and its time.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { digest, groupBy, readSheet } from "@goldleaf/base";
import type { Change, ChangesAtOnce } from "#model";
import type { ClassStore } from "./class-store.ts";
import type { PublishedResult, StoredChanges } from "./stored-class.ts";

/** Returns the history with the new `changes` at its end. `published` has the scores from before them. */
export function historyWith(
  changes: Change[],
  published: PublishedResult[] | undefined,
  store: ClassStore,
  dir: string,
): StoredChanges[] {
  const history: StoredChanges[] = store.readHistory() ?? historyInCsv(join(dir, "changes.csv"));
  const from = digest(published);
  // A run that was killed may have recorded these changes, and not yet the scores that they led to.
  const earlier = history.at(-1)?.from === from ? history.slice(0, -1) : history;
  return changes.length > 0
    ? [...earlier, { at: new Date().toISOString(), from, changes }]
    : history;
}

/** A folder of an earlier release has its last changes only in changes.csv, without a time. */
function historyInCsv(path: string): ChangesAtOnce[] {
  if (!existsSync(path)) return [];
  const [header = [], ...rows] = readSheet(readFileSync(path), ",").rows.map((row) =>
    row.map(({ value }) => value.replace(/^'(?=[-=+@])/, "")),
  );
  if (header.slice(0, 4).join() !== "submission,before,after,why") return [];
  const scoreOf = (text = "") => (text === "" ? null : Number(text));
  const listed = rows.filter(([submission]) => submission);
  return [...groupBy(listed, (row) => row[4])].map(([at, same]) => ({
    at: at || undefined,
    changes: same.map(([submission = "", before, after, why = ""]) => ({
      submission,
      before: scoreOf(before),
      after: scoreOf(after),
      why,
    })),
  }));
}
