// Brightspace's download: <userId>-<assignmentId> - <name> - <time>, as a folder or as a prefix.

import { fromEnglish, groupBy } from "@goldleaf/base";
import { folderOf, readSubmission } from "#intake";
import type { Note, Submission } from "#model";
import { type DownloadFormat, lastAttempt } from "../download-format.ts";

/** A name may hold " - " too. In any language, the time is the first part after it that has a year. */
const pattern = /^((\d+)-\d+ - (.+?) - ((?:(?! - ).)*\b20\d\d\b.*?))(?: - (.+))?$/s;

export const brightspaceDownload: DownloadFormat = {
  isEntry: (name) => pattern.test(name),

  async read(items, assignment) {
    const entries = items.flatMap((item) => {
      const [, prefix, id, name = "", time = "", fileName] = pattern.exec(item.name) ?? [];
      return prefix === undefined ? [] : { item, prefix, id, name, time, fileName };
    });
    if (entries.length === 0) return undefined;

    const submissions = [...groupBy(entries, ({ id }) => id)].map(([id, own]): Submission => {
      const attempts = [...groupBy(own, ({ prefix }) => prefix)].map(([prefix, parts]) => ({
        prefix,
        name: parts[0]?.name,
        time: fromEnglish(parts[0]?.time ?? ""),
        problem: parts.flatMap(({ item }) => (item.kind === "folder" && item.problem) || [])[0],
        items: parts.flatMap(({ item, fileName }) =>
          fileName ? { ...item, name: fileName } : item.kind === "folder" ? item.list() : item,
        ),
      }));
      const { attempt, earlier, notes: said } = lastAttempt(attempts);
      const name = `${attempt.name}_${id}`;
      const load = (notes: Note[]) => {
        notes.push(...said);
        const folder = { ...folderOf(name, attempt.items), problem: attempt.problem };
        return readSubmission(folder, assignment, notes);
      };
      const replaced = earlier.map(({ time, items }) => ({
        submittedAt: time,
        load: () => readSubmission(folderOf(name, items), assignment, []),
      }));
      return {
        name,
        source: "brightspace",
        load,
        replaced,
        people: [{ name: attempt.name, id }],
        submittedAt: attempt.time,
        feedbackPath: `${attempt.prefix}/feedback`,
      };
    });
    const others = items.filter(({ name }) => !pattern.test(name) && name !== "index.html");
    return { submissions, others };
  },
};
