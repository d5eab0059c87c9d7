import { BadSubmission, GraderError } from "../base/errors.ts";
import { compareNames, cut } from "../base/text.ts";
import { outRecordName } from "../base/tree.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Submission } from "../model/submission.ts";
import { fromCanvas } from "./canvas.ts";
import { metadataName, readMetadata } from "./gradescope.ts";
import {
  type File,
  type Folder,
  type Item,
  intakeLimits,
  isForeignArchive,
  isZip,
  SizeLimit,
} from "./listing.ts";
import { fromMoodle, isMoodles } from "./moodle.ts";
import { markersIn, markersOf } from "./root.ts";
import { submissionOf } from "./submission.ts";
import { openZip } from "./zip.ts";

interface Context {
  assignment: Assignment;
  /** Canvas's ids of the students, where a gradebook gives them. */
  roster: Set<string>;
  warn(message: string): void;
}

/** Finds the submissions in a download. None is read until it is graded. */
export async function findSubmissions(
  download: Folder | File,
  context: Context,
): Promise<Submission[]> {
  const { assignment, roster, warn } = context;
  const top = download.kind === "folder" ? download : await openZip(download).catch(asGraderError);
  if (top.problem !== undefined) warn(`in ${top.name}, ${top.problem}; it was not unpacked`);
  const markers = markersOf(assignment);
  const items = unwrap(top, markers, warn)
    .list()
    .filter((item) => !isReports(item));
  await refuseWrappedDownload(items, context);

  const lms = fromMoodle(items, assignment) ?? fromCanvas(items, assignment, roster);
  const rest = lms?.others ?? items;
  const metadata = rest.find(({ name }) => name === metadataName);
  const origins =
    metadata?.kind === "file"
      ? readMetadata(await metadata.read().catch(asGraderError))
      : new Map();
  const plain = rest.filter(couldBeSubmission);
  const loose = rest.filter((item) => item !== metadata && !couldBeSubmission(item));

  if (markers.length > 0 && loose.some(({ name }) => name.toLowerCase() === markers[0])) {
    throw new GraderError(
      `${top.name} is one submission, not a class; grade it with \`grade check\``,
    );
  }
  if (loose.length > 0)
    warn(
      `passed over, being no folder or zip: ${cut(loose.map(({ name }) => name).join(", "), 300)}`,
    );
  const names = new Set(plain.map(({ name }) => name));
  const absent = [...origins.keys()].filter((name) => !names.has(name));
  if (absent.length > 0)
    warn(`in ${metadataName}, but not in the download: ${cut(absent.join(", "), 300)}`);

  const submissions = [
    ...(lms?.submissions ?? []),
    ...plain.map((item) => ({ ...origins.get(item.name), ...submissionOf(item, assignment) })),
  ];
  if (submissions.length === 0)
    throw new GraderError(`${top.name} holds no submission: no folder and no zip`);
  return withUniqueNames(submissions).sort((a, b) => compareNames(a.name, b.name));
}

const isReports = (item: Item) =>
  item.kind === "folder" && item.list().some(({ name }) => name === outRecordName);

/** A folder with the class's zip in it would otherwise be graded as one student. */
async function refuseWrappedDownload(
  items: Item[],
  { assignment, roster }: Context,
): Promise<void> {
  const [only, other] = items.filter(couldBeSubmission);
  if (!only || other || !isZip(only)) return;
  const zip = await openZip(only, new SizeLimit()).catch(() => undefined);
  if (zip === undefined) return;
  const markers = markersOf(assignment);
  const inside = unwrap(zip, markers, () => {}).list();
  zip.close();
  const lms = fromMoodle(inside, assignment) ?? fromCanvas(inside, assignment, roster);
  const works = inside.filter(
    (item) => isZip(item) || (item.kind === "folder" && markersIn(item, markers).length > 0),
  );
  if (lms || works.length > 1 || inside.some(({ name }) => name === metadataName)) {
    throw new GraderError(
      `${only.name} holds a whole class; give that zip, not the folder around it`,
    );
  }
}

/** An archive of another kind is a submission too, so that its student is not silently lost. */
const couldBeSubmission = (item: Item) =>
  !item.name.startsWith(".") && (item.kind !== "file" || isZip(item) || isForeignArchive(item));

/** Goes into a folder that stands alone and holds the class, not one student's work. */
function unwrap(top: Folder, markers: string[], warn: Context["warn"]): Folder {
  let folder = top;
  let path = "";
  for (let depth = 0; depth < intakeLimits.depth; depth++) {
    const [only, other] = folder
      .list()
      .filter((item) => couldBeSubmission(item) || item.name === metadataName);
    if (other || only?.kind !== "folder" || isMoodles(only) || markersIn(only, markers).length > 0)
      break;
    const inside = only.list();
    const files = inside.filter((item) => !couldBeSubmission(item) && item.name !== metadataName);
    const isDownload = inside.some((item) => item.name === metadataName || /_\d+_/.test(item.name));
    if (!isDownload && files.length >= inside.length - files.length) break;
    folder = only;
    path += `${only.name}/`;
  }
  if (path !== "") warn(`taking the submissions from ${path} in ${top.name}`);
  return folder;
}

/** A folder `ann` beside `ann.zip` makes `ann` and `ann (2)`. */
function withUniqueNames(submissions: Submission[]): Submission[] {
  const wanted = new Set(submissions.map(({ name }) => name));
  const given = new Set<string>();
  return submissions.map((submission) => {
    let { name } = submission;
    for (let n = 2; given.has(name) || (name !== submission.name && wanted.has(name)); n++) {
      name = `${submission.name} (${n})`;
    }
    given.add(name);
    return { ...submission, name };
  });
}

function asGraderError(error: unknown): never {
  throw error instanceof BadSubmission ? new GraderError(error.message) : error;
}
