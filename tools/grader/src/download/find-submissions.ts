import {
  BadSubmission,
  compareNames,
  cut,
  GraderError,
  mapSettled,
  outRecordName,
} from "@goldleaf/base";
import {
  BombGuard,
  type File,
  type Folder,
  folderOf,
  type Item,
  intakeLimits,
  isArchive,
  markersIn,
  markersOf,
  openArchive,
  stemOf,
  submissionOf,
} from "#intake";
import { isGeneratedFolder } from "#languages";
import { isDownloadEntry, metadataName, readDownload, readMetadata } from "#lms";
import type { Assignment, Submission } from "#model";
import { type CutOff, withCommitTimes } from "./commit-times.ts";
import {
  areSeveralStudents,
  onlyWantedFile,
  studentFileSubmission,
  studentFiles,
} from "./student-files.ts";
import { withoutSuperseded } from "./superseded.ts";
import { withUnchangedUploads } from "./unchanged-uploads.ts";

/** A download may be this many times as large as one submission's archive. */
const downloadScale = 8;

interface Context {
  assignment: Assignment;
  /** Canvas's ids of the students, where a gradebook gives them. */
  roster: Set<string>;
  /** The download may be one student's work, as when a late submission is added with --add. */
  mayBeOne?: boolean;
  /** The names of the submissions that are graded already. */
  knownNames?: Set<string>;
  cutOff?: CutOff;
  warn(message: string): void;
}

/**
 * Finds the submissions in a download. Their files are loaded when they are graded, unless a student's
 * uploads must be compared to decide lateness.
 */
export async function findSubmissions(
  download: Folder | File,
  context: Context,
): Promise<Submission[]> {
  const { assignment, roster, mayBeOne, warn } = context;
  const isOneFile =
    download.kind === "file" && (isDownloadEntry(download.name) || !isArchive(download));
  const top = await openDownload(
    mayBeOne && isOneFile ? folderOf(download.name, [download]) : download,
  );
  const isKnownStudent = context.knownNames?.has(submissionOf(download, assignment).name);
  if (mayBeOne && (isKnownStudent || isOneStudents(top.list(), assignment)))
    return [await straggler(download, context)];
  if (top.problem !== undefined) warn(`in ${top.name}, ${top.problem}; it was not unpacked`);
  const items = unwrap(top, assignment, warn)
    .list()
    .filter((item) => !isReports(item));
  await refuseWrappedDownload(items, context);

  const lms = await readDownload(items, assignment, roster);
  const rest = lms?.others ?? items;
  const metadata = rest.find(({ name }) => name === metadataName);
  const origins =
    metadata?.kind === "file"
      ? readMetadata(await metadata.read().catch(asGraderError))
      : new Map();
  const plain = rest.filter(couldBeSubmission);
  const loose = rest.filter((item) => item !== metadata && !couldBeSubmission(item));
  refuseOneSubmission(top, loose, assignment);
  const files = metadata ? [] : studentFiles(loose, assignment);
  const strays = loose.filter((item) => !files.includes(item as File));
  if (strays.length > 0) warn(passedOver(strays));
  const names = new Set(plain.map(({ name }) => name));
  const absent = [...origins.keys()].filter((name) => !names.has(name));
  if (absent.length > 0)
    warn(`in ${metadataName}, but not in the download: ${cut(absent.join(", "), 300)}`);

  const plainOnes = await mapSettled(plain, 1, (item) =>
    withCommitTimes(
      item,
      { ...origins.get(item.name), ...submissionOf(item, assignment) },
      context,
    ),
  );
  const submissions = [
    ...(lms?.submissions ?? []),
    ...withoutSuperseded(plainOnes),
    ...files.map((file) => studentFileSubmission(file, assignment)),
  ];
  if (submissions.length === 0)
    throw new GraderError(`${top.name} holds no submission: ${noneOfTheForms(assignment)}`);
  const timed = await mapSettled(submissions, 1, (submission) =>
    withUnchangedUploads(submission, assignment),
  );
  return withUniqueNames(timed).sort((a, b) => compareNames(a.name, b.name));
}

async function openDownload(download: Folder | File): Promise<Folder> {
  if (download.kind === "folder") return download;
  const { name } = download;
  if (!isArchive(download))
    throw new GraderError(`${name} is one file, not a class; grade it with \`grade check\``);
  return openArchive(download, new BombGuard(downloadScale)).catch(asGraderError);
}

/**
 * Whether these items are one student's work. The required file is then at the top, or only in a folder
 * or an archive that is not named after a student, such as src/ or hw1.zip.
 */
function isOneStudents(items: Item[], assignment: Assignment): boolean {
  if (looksLikeOne(items, assignment)) return true;
  const markers = markersOf(assignment);
  const holdsWork = (item: Item, depth: number): boolean =>
    item.kind === "folder"
      ? markers.length === 0 ||
        markersIn(item, markers).length > 0 ||
        (depth > 0 && item.list().some((inner) => holdsWork(inner, depth - 1)))
      : isArchive(item);
  const hasStudent = (some: Item[], depth: number) =>
    some.some(
      (item) =>
        isDownloadEntry(item.name) ||
        (couldBeSubmission(item) && !isGeneric(item, assignment) && holdsWork(item, depth)),
    );
  // A download may also lie in a folder with the assignment's name.
  const holdsClass = (item: Item) =>
    item.kind === "folder" &&
    !sourceFolders.includes(item.name.toLowerCase()) &&
    !looksLikeOne(item.list(), assignment) &&
    (hasStudent(item.list(), 4) || areSeveralStudents(item.list(), assignment));
  const generic = items.filter((item) => couldBeSubmission(item) && isGeneric(item, assignment));
  return generic.length > 0 && !hasStudent(items, 0) && !generic.some(holdsClass);
}

const sourceFolders = ["src", "source", "code"];

/** Whether any student might have used this name for their work. */
function isGeneric(item: Item, assignment: Assignment): boolean {
  const plain = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");
  const ofAssignment = [assignment.name, assignment.title, stemOf(markersOf(assignment)[0] ?? "")];
  const usual = [...sourceFolders, "project", "submission", "homework", "assignment"];
  return [...ofAssignment, ...usual]
    .map(plain)
    .includes(plain(submissionOf(item, assignment).name));
}

/**
 * Reads one student's work that is added late. Only its name identifies the student, so a generic name
 * is refused.
 */
function straggler(download: Folder | File, context: Context): Promise<Submission> {
  if (isGeneric(download, context.assignment))
    throw new GraderError(
      `${download.name} is not named after a student; put it in a folder with the student's name, and give that folder`,
    );
  return withCommitTimes(download, submissionOf(download, context.assignment), context);
}

/** Finds the first required file among `items`. If it is there, they are one submission, not a class. */
const looksLikeOne = (items: Item[], assignment: Assignment) =>
  items.find(({ name }) => name.toLowerCase() === markersOf(assignment)[0]);

function refuseOneSubmission(top: Folder, loose: Item[], assignment: Assignment): void {
  const found = looksLikeOne(loose, assignment);
  if (found === undefined) return;
  const or = onlyWantedFile(assignment) ? ", or name each file after its student" : "";
  throw new GraderError(
    `${top.name} holds ${found.name}, so it looks like one submission, not a class; grade it with \`grade check\`${or}`,
  );
}

function noneOfTheForms(assignment: Assignment): string {
  const wanted = onlyWantedFile(assignment);
  return wanted ? `no folder, no archive and no student's ${wanted}` : "no folder and no archive";
}

/** All the names are listed, since any of them may be a student's work in the wrong form. */
const passedOver = (strays: Item[]) =>
  `skipped, because they do not look like submissions: ${strays.map(({ name }) => name).join(", ")}`;

const isReports = (item: Item) =>
  item.kind === "folder" && item.list().some(({ name }) => name === outRecordName);

/** A folder with the class's archive in it would otherwise be graded as one student. */
async function refuseWrappedDownload(
  items: Item[],
  { assignment, roster }: Context,
): Promise<void> {
  const [only, other] = items.filter(couldBeSubmission);
  if (
    !only ||
    other ||
    isDownloadEntry(only.name) ||
    !isArchive(only) ||
    studentFiles(items, assignment).length > 0
  )
    return;
  const archive = await openArchive(only, new BombGuard()).catch(() => undefined);
  if (archive === undefined) return;
  const markers = markersOf(assignment);
  const inside = unwrap(archive, assignment, () => {}).list();
  const lms = await readDownload(inside, assignment, roster).finally(() => archive.close());
  const works = inside.filter(
    (item) => isArchive(item) || (item.kind === "folder" && markersIn(item, markers).length > 0),
  );
  const areSeveral = works.length > 1 || areSeveralStudents(inside, assignment);
  if (lms || areSeveral || inside.some(({ name }) => name === metadataName)) {
    throw new GraderError(
      `${only.name} holds a whole class; give that archive, not the folder around it`,
    );
  }
}

const couldBeSubmission = (item: Item) =>
  !item.name.startsWith(".") &&
  !isGeneratedFolder(item.name) &&
  (item.kind !== "file" || isArchive(item));

/** Goes into a folder that stands alone and holds the class, not one student's work. */
function unwrap(top: Folder, assignment: Assignment, warn: Context["warn"]): Folder {
  const markers = markersOf(assignment);
  let folder = top;
  let path = "";
  for (let depth = 0; depth < intakeLimits.depth; depth++) {
    const [only, other] = folder
      .list()
      .filter((item) => couldBeSubmission(item) || item.name === metadataName);
    if (
      other ||
      only?.kind !== "folder" ||
      isDownloadEntry(only.name) ||
      markersIn(only, markers).length > 0
    )
      break;
    const inside = only.list();
    const files = inside.filter((item) => !couldBeSubmission(item) && item.name !== metadataName);
    const isDownload = inside.some(
      (item) => item.name === metadataName || isDownloadEntry(item.name) || /_\d+_/.test(item.name),
    );
    const isClass = files.length < inside.length - files.length;
    if (!isDownload && !isClass && !areSeveralStudents(inside, assignment)) break;
    const beside = studentFiles(folder.list(), assignment);
    if (beside.length > 1 || (beside.length === 1 && inside.length < 2)) break;
    if (beside.length === 1) warn(passedOver(beside));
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
