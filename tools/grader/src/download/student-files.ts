// Reads a download that has one file for each student: ann.py, bob.py and so on.
import { posix } from "node:path";
import {
  type File,
  folderOf,
  type Item,
  isArchive,
  isRespelling,
  isTestPath,
  providedPaths,
  readSubmission,
  resembles,
  stemOf,
  wantedPaths,
} from "#intake";
import { endingOf } from "#languages";
import type { Assignment, Note, Submission } from "#model";

const paperwork =
  /^(read_?me|licen[cs]e|makefile|roster|students|grades|gradebook|instructions|index|__init__|conftest)(\.|$)/i;

/** Undefined unless the assignment asks for exactly one file. */
export function onlyWantedFile(assignment: Assignment): string | undefined {
  const [only, other] = wantedPaths(assignment);
  return other === undefined && !/[*?]|\/$/.test(only ?? "") ? only : undefined;
}

/** Picks the files that have the required file's ending, except paperwork, provided files and tests. */
export function studentFiles(items: Item[], assignment: Assignment): File[] {
  const only = onlyWantedFile(assignment);
  if (only === undefined) return [];
  const wanted = posix.basename(only);
  const provided = new Set(providedPaths(assignment).map((path) => posix.basename(path)));
  const isItsTest = (name: string) =>
    !isTestPath(wanted) && /^tests?_/i.test(name) && resembles(name, wanted);
  const isStray = (name: string) =>
    name.startsWith(".") || paperwork.test(name) || provided.has(name) || isItsTest(name);
  return items
    .filter((item) => item.kind === "file")
    .filter((file): boolean => !isArchive(file))
    .filter(({ name }) => endingOf(name) === endingOf(wanted) && !isStray(name));
}

/** Whether a folder's `items` are several students' files, and not one student's. */
export function areSeveralStudents(items: Item[], assignment: Assignment): boolean {
  const wanted = onlyWantedFile(assignment) ?? "";
  const files = studentFiles(items, assignment);
  return files.length > 1 && !files.some(({ name }) => isRespelling(name, wanted));
}

/** The file's name identifies the student, so the file is renamed to the required name for grading. */
export function studentFileSubmission(file: File, assignment: Assignment): Submission {
  const wanted = onlyWantedFile(assignment) as string;
  const folders = wanted.split("/");
  const renamed: Item = { ...file, name: folders.pop() as string };
  const placed = folders.reduceRight((item: Item, name) => folderOf(name, [item]), renamed);
  const load = (notes: Note[]) => {
    notes.push({ text: `Graded ${file.name} as ${wanted}` });
    return readSubmission(folderOf(file.name, [placed]), assignment, notes);
  };
  return { name: stemOf(file.name), load };
}
