// Moodle's download: <name>_<participantId>_assignsubmission_file, as a folder or as a prefix.

import { groupBy } from "@goldleaf/base";
import { folderOf, type Item, readSubmission } from "#intake";
import type { Assignment, Note, Submission } from "#model";
import type { DownloadFormat } from "../download-format.ts";

const pattern = /^(.+?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?$/s;

export const moodleDownload: DownloadFormat = { isEntry: (name) => pattern.test(name), read };

async function read(items: Item[], assignment: Assignment) {
  const parts = items.flatMap((item) => {
    const [, name, id, plugin, fileName] = pattern.exec(item.name) ?? [];
    return name === undefined ? [] : { item, name, id, plugin, fileName };
  });
  if (parts.length === 0) return undefined;

  const byStudent = groupBy(parts, ({ name, id }) => (id === undefined ? name : `${name}_${id}`));
  const submissions = [...byStudent].map(([key, own]): Submission => {
    const load = (notes: Note[]) => {
      const contents = own.flatMap(({ item, plugin, fileName }) => {
        if (plugin === "file" && fileName) return { ...item, name: fileName };
        if (plugin === "file" && item.kind === "folder") return item.list();
        notes.push({ text: `Left out Moodle's ${plugin} entry, which is not an upload` });
        return [];
      });
      const problem = own.map(({ item }) => item.kind === "folder" && item.problem).find(Boolean);
      return readSubmission(
        { ...folderOf(key, contents), problem: problem || undefined },
        assignment,
        notes,
      );
    };
    const { name = "", id } = own[0] ?? {};
    // Moodle cuts the path at each underscore, and older versions need a fifth piece.
    const feedbackPath = id && `${name.replaceAll("_", " ")}_${id}_assignsubmission_file_feedback`;
    return { name: key, source: "moodle", people: [{ name, id }], feedbackPath, load };
  });
  return { submissions, others: items.filter(({ name }) => !pattern.test(name)) };
}
