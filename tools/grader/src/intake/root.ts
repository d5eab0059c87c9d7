import { posix } from "node:path";
import ignore from "ignore";
import { split } from "shlex";
import { BadSubmission } from "../base/errors.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Note } from "../model/submission.ts";
import {
  type File,
  type Folder,
  intakeLimits,
  isForeignArchive,
  isZip,
  SizeLimit,
} from "./listing.ts";

/** Tests a path against `submission.ignore`. A folder's ends in a slash. */
export function ignoring({ submission }: Assignment): (path: string) => boolean {
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(submission.ignore);
  return (path) => path !== "" && patterns.ignores(path);
}

/** The names that mark a submission's top folder, the surest first. */
export function markersOf(assignment: Assignment): string[] {
  const { submission } = assignment;
  // With no `files` to go by: the files and folders that the commands read.
  const words = [
    ...(submission.build ?? "").replace(/(-o|>)\s*\S+/g, "").split(/\s+/),
    ...split(submission.run ?? ""),
  ];
  const isBuilt = (path: string) => submission.build !== undefined && path === submission.program;
  const named = words
    .filter((word) => /^(\.\/)?\w[\w.-]*(\.\w+$|\/)/.test(word))
    .map(posix.normalize)
    .filter((path) => !isBuilt(path) && !ignoring(assignment)(path));
  const paths = submission.files.length > 0 ? submission.files.map(posix.normalize) : named;
  const own = paths.filter((path) => !submission.provide?.tree.has(path));
  return [...new Set(own.map((path) => path.split("/")[0]?.toLowerCase() ?? ""))];
}

export function markersIn(folder: Folder, markers: string[]): string[] {
  const names = new Set(folder.list().map(({ name }) => name.toLowerCase()));
  return markers.filter((marker) => names.has(marker));
}

interface Candidate {
  folder: Folder;
  path: string;
  depth: number;
  /** How many zips enclose it. */
  archives: number;
}

type Unpack = (zip: File) => Promise<Folder>;

/**
 * Finds the top folder under any wrapping folders and zips: the shallowest that holds the first
 * marker, else the shallowest that holds any. A zip is opened only if that one is not outside it.
 */
export async function findRoot(
  top: Candidate,
  assignment: Assignment,
  unpack: Unpack,
  notes: Note[],
) {
  const markers = markersOf(assignment);
  const ignores = ignoring(assignment);
  const isIgnored = ({ path }: Candidate) => Number(ignores(path));
  const enter = async (parent: Candidate, item: Folder | File): Promise<Candidate> => {
    const archives = parent.archives + Number(item.kind === "file");
    if (archives > intakeLimits.archives) {
      throw new BadSubmission(`it holds zips more than ${intakeLimits.archives} deep`);
    }
    const folder = item.kind === "file" ? await unpack(item) : item;
    return { folder, path: `${parent.path}${item.name}/`, depth: parent.depth + 1, archives };
  };

  const sizeLimit = new SizeLimit();
  const zips: [Candidate, File][] = [];
  let fallback: Candidate[] = [];
  for (let level = markers.length > 0 ? [top] : []; level.length > 0; ) {
    const found = level
      .map((place) => ({ place, held: markersIn(place.folder, markers) }))
      .filter(({ held }) => held.length > 0)
      .sort((a, b) => isIgnored(a.place) - isIgnored(b.place) || b.held.length - a.held.length);
    const sure = found.filter(({ held }) => held[0] === markers[0]).map(({ place }) => place);
    if (sure.length > 0) return choose(sure, notes);
    if (fallback.length === 0) fallback = found.map(({ place }) => place);

    const next: Candidate[] = [];
    for (const place of level.filter(({ depth }) => depth < intakeLimits.depth)) {
      const items = place.folder.list();
      sizeLimit.add(items.length, 0);
      for (const item of items) {
        if (isZip(item)) zips.push([place, item]);
        else if (item.kind === "folder") next.push(await enter(place, item));
      }
    }
    for (const [place, zip] of next.length === 0 ? zips.splice(0) : []) {
      try {
        next.push(await enter(place, zip));
      } catch (error) {
        // With work to grade outside it, a broken zip is only a stray file.
        if (fallback.length === 0 || !(error instanceof BadSubmission)) throw error;
      }
    }
    level = next;
  }
  if (fallback.length > 0) return choose(fallback, notes);

  // With no marker to go by, a wrapper is a folder or zip that stands alone.
  let place = top;
  while (place.depth < intakeLimits.depth) {
    const [only, other] = place.folder.list();
    if (!only || other || !(only.kind === "folder" || isZip(only))) break;
    place = await enter(place, only);
  }
  const foreign = place.folder.list().find(isForeignArchive);
  if (foreign && (markers.length > 0 || place.folder.list().length === 1)) {
    throw new BadSubmission(`${foreign.name} is an archive, but not a zip`);
  }
  return choose([place], notes);
}

function choose([best, ...others]: Candidate[], notes: Note[]): Folder {
  const { folder, path } = best as Candidate;
  if (path !== "") notes.push({ text: `Graded the files in ${path}` });
  if (others.length > 0) {
    const names = others.slice(0, 5).map((other) => other.path);
    notes.push({
      text: `Also looks like a submission, and was not graded: ${names.join(", ")}`,
      needsAttention: true,
    });
  }
  return folder;
}
