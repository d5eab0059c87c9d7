// Canvas's download is flat: <name>[_LATE]_<userId>_<attachmentId>_<fileName>.

import { posix } from "node:path";
import { escapeRegExp, groupBy, MiB } from "@goldleaf/base";
import { folderOf, type Item, isArchive, markersOf, readSubmission, SizeLimit } from "#intake";
import { languageOf } from "#languages";
import type { Assignment, Note, Submission } from "#model";
import type { DownloadFormat } from "../download-format.ts";

interface Upload {
  item: Item;
  /** Absent under anonymous grading. */
  student?: string;
  userId: string;
  late: boolean;
  attachment?: number;
  fileName: string;
}

// Students' own file names often fit Canvas's pattern, so one matching name is weak evidence.
export const canvasDownload: DownloadFormat = {
  isEntry: (name) => /_\d{3,}_\d{4,}_./.test(name),
  read,
};

async function read(items: Item[], assignment: Assignment, roster: Set<string>) {
  const markers = markersOf(assignment);
  const readings = items.map(readingsOf);
  const certain = new Set(readings.flatMap((all) => (all.length === 1 ? all.map(keyOf) : [])));
  // A name such as `team_3` can be parsed in two ways. The reading with the most evidence wins.
  const support = (upload: Upload) =>
    8 * Number(roster.has(upload.userId)) +
    4 * Number(markers.includes(withoutSuffix(upload.fileName).toLowerCase())) +
    2 * Number(certain.has(keyOf(upload))) +
    Number(!/^\d{4,}_/.test(upload.fileName));
  const uploads = readings.flatMap((all) =>
    all.sort((a, b) => support(b) - support(a)).slice(0, 1),
  );
  const students = groupBy(uploads, keyOf);

  // Names such as hw_1_2_alice.zip fit the pattern too, and must not be merged into one student.
  // But the members of a group who are graded one by one do all have the same attachment.
  const oneName = new Set(uploads.map(({ student }) => student)).size === 1;
  const ids = uploads.flatMap(({ item, userId, student, attachment }) =>
    item.kind === "file" && attachment ? `${oneName && student ? "" : userId} ${attachment}` : [],
  );
  const severalArchives = (own: Upload[]) => own.filter(({ item }) => isArchive(item)).length > 1;
  const looksMerged = oneName && [...students.values()].some(severalArchives);
  const repeats = new Set(ids).size < ids.length / 2 + 1 && ids.length > 1;
  if (uploads.length * 2 < items.length || ids.length === 0 || repeats || looksMerged)
    return undefined;

  const submissions = [...students].map(([name, own]): Submission => {
    const { student, userId } = own[0] as Upload;
    const load = async (notes: Note[]) =>
      readSubmission(folderOf(name, await restoreNames(own, assignment, notes)), assignment, notes);
    const late = own.some((upload) => upload.late);
    const people = [{ name: student || undefined, id: userId }];
    return { name, source: "canvas", people, late, feedbackPath: feedbackPathOf(own), load };
  });
  const used = new Set(uploads.map(({ item }) => item));
  return { submissions, others: items.filter((item) => !used.has(item)) };
}

/**
 * Canvas reads the first two numbers in a file name as the user and the attachment, so the rest of the
 * name must have none.
 */
function feedbackPathOf(own: Upload[]): string | undefined {
  const upload = own.find(({ attachment }) => attachment !== undefined);
  if (upload === undefined) return undefined;
  const { student, userId, attachment } = upload;
  const name = student === undefined ? "" : `${student.replace(/[\d_]/g, "") || "student"}_`;
  return `${name}${userId}_${attachment}_feedback`;
}

const keyOf = ({ student, userId }: Upload) => (student ? `${student}_${userId}` : userId);

function readingsOf(item: Item): Upload[] {
  const rest = String.raw`(?:([1-9]\d*)_(.+)|((?:text|link)\.html))`;
  const anonymous = new RegExp(`^(LATE_|late_)?(anon_[A-Za-z0-9]+)_${rest}$`, "s");
  const named = new RegExp(String.raw`^(LATE_|late_)?([1-9]\d*)_${rest}$`, "s");
  const reading = (student: string | undefined, match: RegExpExecArray | null): Upload[] => {
    if (match === null) return [];
    const [, late, userId = "", attachment, file, entry] = match;
    const id = attachment === undefined ? undefined : Number(attachment);
    return [
      {
        item,
        student,
        userId,
        late: late !== undefined,
        attachment: id,
        fileName: file ?? entry ?? "",
      },
    ];
  };

  if (anonymous.test(item.name)) return reading(undefined, anonymous.exec(item.name));
  return [...item.name.matchAll(/(?<!_LATE|_late)_/g)].flatMap(({ index }) => {
    const student = item.name.slice(0, index);
    return /^[^\sA-Z.]*$/.test(student)
      ? reading(student, named.exec(item.name.slice(index + 1)))
      : [];
  });
}

/** Canvas adds -1, -2 and at last a UUID to a name that the student has used before. */
const withoutSuffix = (name: string) =>
  name.replace(/-(\d+|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})((\.[^.-]+)*)$/, "$3");

/** A suffix is removed only where the plain name is wanted, since part-1.cpp can be a real name. */
async function restoreNames(
  uploads: Upload[],
  assignment: Assignment,
  notes: Note[],
): Promise<Item[]> {
  const { files, build = "", run } = assignment.submission;
  const texts = new Map<Upload | undefined, string>([
    [undefined, [...files, build, run].join("\n")],
  ]);
  const sizeLimit = new SizeLimit();
  for (const upload of uploads) {
    const { item } = upload;
    if (item.kind !== "file" || item.size >= MiB) continue;
    sizeLimit.add(upload.fileName, item.size);
    texts.set(upload, (await item.read()).toString());
  }

  const isMentioned = (name: string, self: Upload) => {
    const { name: stem, ext } = posix.parse(name);
    const word = (text: string) => new RegExp(`(?<![\\w-])${escapeRegExp(text)}(?![\\w-])`, "i");
    // A Makefile names stack.cpp as stack.o, and Python and Java name a module without its ending.
    const isModule = (other?: Upload) =>
      languageOf(name)?.importsByStem && other?.fileName.endsWith(ext);
    return [...texts].some(
      ([other, text]) =>
        other !== self &&
        [name, `${stem}.o`, ...(isModule(other) ? [stem] : [])].some((n) => word(n).test(text)),
    );
  };

  const taken = new Set(uploads.map(({ fileName }) => fileName));
  const newestFirst = uploads.toSorted((a, b) => (b.attachment ?? 0) - (a.attachment ?? 0));
  return newestFirst.map((upload) => {
    const { item, fileName, attachment } = upload;
    if (attachment === undefined)
      notes.push({ text: `${fileName} is a text or link entry, not an upload` });
    const plain = withoutSuffix(fileName);
    const isWanted =
      plain !== fileName && (isMentioned(plain, upload) || /^makefile$/i.test(plain));
    if (!isWanted || isMentioned(fileName, upload)) return { ...item, name: fileName };
    if (taken.has(plain)) {
      notes.push({ text: `Did not rename ${fileName}, because there is a ${plain} already` });
      return { ...item, name: fileName };
    }
    taken.add(plain);
    notes.push({ text: `Renamed ${fileName} to ${plain}` });
    return { ...item, name: plain };
  });
}
