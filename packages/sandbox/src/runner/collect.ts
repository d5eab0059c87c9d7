import type { Tree } from "@goldleaf/base";
import type { Job, Outcome } from "../job.ts";
import { type DiskListing, entryAt, stampOfEntry } from "./disk.ts";

/** The path that `resultsPath` stands for, in the runner's `folder`. */
export const resultsIn = (folder: string): string => `${folder}/tmp/goldleaf-results`;

export function collectResults(job: Job, folder: string, listing: DiskListing): Outcome["results"] {
  if (job.maxResultsBytes === undefined) return undefined;
  const found = [...listing]
    .filter(([path, stats]) => path.startsWith(resultsIn(folder)) && stats.isFile())
    .sort(([a], [b]) => (a < b ? -1 : 1));
  if (found.reduce((sum, [, { size }]) => sum + size, 0) > job.maxResultsBytes) return "too-large";
  return found.flatMap(([path, stats]) => {
    const entry = entryAt(path, stats);
    return entry?.kind === "file" ? [entry.bytes] : [];
  });
}

/** Reads what a job asks for. A listing never passes through a link, so none is followed. */
export function collect(
  job: Job,
  work: string,
  after: DiskListing,
  before: DiskListing | undefined,
) {
  const files: Tree = new Map();
  const nameOf = (path: string) => path.slice(work.length + 1);
  const inWork = (path: string) => path.startsWith(`${work}/`);
  const take = (path: string) => {
    const stats = after.get(path);
    const entry = stats && entryAt(path, stats);
    if (entry) files.set(nameOf(path), entry);
  };

  let tooLarge = false;
  for (const name of job.outputs ?? []) {
    const path = `${work}/${name}`;
    if ((after.get(path)?.size ?? 0) > job.limits.outputKiB * 1024) tooLarge = true;
    else take(path);
  }
  if (before === undefined) return { files, removed: [], tooLarge };

  for (const [path, stats] of after) {
    const old = before.get(path);
    if (inWork(path) && (old === undefined || stampOfEntry(old) !== stampOfEntry(stats)))
      take(path);
  }
  const removed = [...before.keys()].filter((path) => inWork(path) && !after.has(path));
  return { files, removed: removed.map(nameOf), tooLarge };
}
