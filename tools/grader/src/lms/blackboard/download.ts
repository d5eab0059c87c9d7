// Blackboard's download is flat: <title>_<username>_attempt_<time>_<fileName>, and for each attempt a
// receipt with the same start and `.txt`.

import { decodeFile, groupBy, MiB, mapSettled } from "@goldleaf/base";
import { folderOf, type Item, readSubmission } from "#intake";
import type { Note, Submission } from "#model";
import { type DownloadFormat, lastAttempt } from "../download-format.ts";

const pattern = /^(.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:\.txt|_(.+))$/s;

interface Entry {
  item: Item;
  /** The title and the username. Either may hold an underscore. */
  start: string;
  time: string;
  /** Absent for a receipt. */
  fileName?: string;
}

export const blackboardDownload: DownloadFormat = {
  isEntry: (name) => pattern.test(name),

  async read(items, assignment, roster) {
    const entries = items.flatMap((item): Entry[] => {
      const [, start, date, clock = "", fileName] = pattern.exec(item.name) ?? [];
      return start
        ? [{ item, start, time: `${date}T${clock.replaceAll("-", ":")}`, fileName }]
        : [];
    });
    if (entries.length === 0) return undefined;

    const students = [...groupBy(entries, ({ start }) => start)];
    const title = commonTitle(students.map(([start]) => start));
    const submissions = await mapSettled(students, 1, async ([start, own]): Promise<Submission> => {
      const attempts = await mapSettled(
        [...groupBy(own, ({ time }) => time).values()],
        1,
        attemptOf,
      );
      const { attempt, earlier, notes: said } = lastAttempt(attempts);
      const named = attempts.find(({ username }) => start.endsWith(`_${username}`));
      const id = named?.username ?? knownIn(start, roster) ?? start.slice(title.length);
      const load = (notes: Note[]) => {
        notes.push(...said);
        return readSubmission(folderOf(id, attempt.items), assignment, notes);
      };
      const replaced = earlier.map(({ time, items }) => ({
        submittedAt: time,
        load: () => readSubmission(folderOf(id, items), assignment, []),
      }));
      const people = [{ name: named?.name, id }];
      return { name: id, source: "blackboard", people, submittedAt: attempt.time, load, replaced };
    });
    return { submissions, others: items.filter(({ name }) => !pattern.test(name)) };
  },
};

/** Finds the longest username in the gradebook that `start` ends with. */
const knownIn = (start: string, roster: Set<string>) =>
  [...start.matchAll(/_/g)]
    .map(({ index }) => start.slice(index + 1))
    .find((end) => roster.has(end));

/**
 * Finds the title, which is the shared start of the names up to its last underscore. With a single name
 * it ends at the first underscore, so that `b_ray` is not read as `ray`.
 */
function commonTitle([first = "", ...others]: string[]): string {
  const ends = [...first.matchAll(/_/g)].map(({ index }) => first.slice(0, index + 1));
  if (others.length === 0) return ends[0] ?? "";
  return ends.findLast((title) => others.every((other) => other.startsWith(title))) ?? "";
}

/** The receipt is translated, so it is read by its layout. It has each file's name as it was uploaded. */
async function attemptOf(entries: Entry[]) {
  const receipt = entries.find(({ fileName }) => fileName === undefined)?.item;
  const text =
    receipt?.kind === "file" && receipt.size < MiB ? decodeFile(await receipt.read()) : "";
  const [, name, username] = /^[^:\n]*: *(.*) \(([^()\n]+)\) *\r?\n/.exec(text) ?? [];
  // A student's comment comes before the list of files, so the last pair for a file is the true one.
  const pairs = [...text.matchAll(/^\t[^:\n]+: ([^/\\\r\n]+)\r?\n\t[^:\n]+: ([^\r\n]+)/gm)];
  const originals = new Map(pairs.map(([, original, inZip]) => [inZip, original]));
  const items = entries.flatMap(({ item, fileName }) => {
    const original = originals.get(item.name)?.replace(/^\.+$/, "");
    return fileName === undefined ? [] : { ...item, name: original || fileName };
  });
  return { time: entries[0]?.time ?? "", items, name, username };
}
