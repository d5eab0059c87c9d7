// Finds a submission's top folder, under any wrapping folders and archives.
import { posix } from "node:path";
import { BadSubmission, cut } from "@goldleaf/base";
import { endingOf, languageOf } from "#languages";
import type { Assignment, Note } from "#model";
import { isBackupFolder, isSureBackupFolder } from "./backups.ts";
import { type BombGuard, intakeLimits } from "./limits.ts";
import { type File, type Folder, holdsPackages, isArchive } from "./listing.ts";
import { isTestFolderName, isTestPath, resembles } from "./names.ts";
import { projectTop } from "./project-top.ts";
import { withoutStarters } from "./starter-copy.ts";
import { ignoring, markersIn, markersOf, wantedPaths } from "./wanted.ts";

/** A folder or an opened archive, somewhere in the submission. */
interface Place {
  folder: Folder;
  path: string;
  depth: number;
  /** The folder that it lies in, unless it is the top of the submission or of an archive. */
  parent?: Place;
  /** How many archives enclose it. */
  archives: number;
  /** The innermost archive around it, if that lies within the submission. */
  within?: Place;
  /** Its path below the last archive or wrapping folder. `submission.ignore` is matched against this. */
  trail: string;
  /** Whether it is inside a folder that may be a backup. */
  isBackup?: boolean;
}

interface Search {
  assignment: Assignment;
  unpack(archive: File): Promise<Folder>;
  guard: BombGuard;
  notes: Note[];
}

/**
 * Finds the shallowest folder that holds the first marker, or else the shallowest that holds any marker.
 * Archives inside the submission are searched only if no plain folder holds the first marker.
 */
export async function findRoot(folder: Folder, archives: number, search: Search): Promise<Folder> {
  const { assignment, notes } = search;
  const top: Place = { folder, path: "", depth: 0, archives, trail: "" };
  const markers = markersOf(assignment);
  const wanted = posix.basename(wantedPaths(assignment)[0] ?? "");
  const unreadable: BadSubmission[] = [];
  /** The files that may be the first required file under another name. */
  const ofItsKind: { place: Place; name: string }[] = [];
  const lookAlikes = () => ofItsKind.filter(({ name }) => resembles(name, wanted));
  const hasWork = (backup: Place) =>
    (isSureBackupFolder(backup.folder.name) ? ofItsKind : lookAlikes()).length > 0;
  let fallback: Place[] = [];

  for await (const level of markers.length > 0 ? levelsOf(top, search, unreadable, hasWork) : []) {
    const found = level
      .map((place) => ({ place, held: markersIn(place.folder, markers) }))
      .filter(({ held }) => held.length > 0)
      .sort((a, b) => b.held.length - a.held.length);
    const holders = found.filter(({ held }) => held[0] === markers[0]).map(({ place }) => place);
    const [sure, ...others] = await withoutStarters(holders, assignment);
    if (sure) {
      // The first marker may be a helper that the student keeps in a folder below their program.
      const above =
        others.length === 0 && fallback.find((place) => holdsRestOf(sure, place, markers));
      if (above) return choose(projectAround(above, assignment), [], notes);
      const outside = (
        sure.isBackup ? ofItsKind.filter(({ place }) => !place.isBackup) : lookAlikes()
      ).map(({ place, name }) => place.path + name);
      const rivals = [...others.map(({ path }) => path), ...outside];
      return choose(holders.length > 1 ? sure : projectAround(sure, assignment), rivals, notes);
    }
    if (fallback.length === 0 && lookAlikes().length === 0)
      fallback = found.map(({ place }) => place);
    for (const place of level)
      for (const { name } of filesLike(wanted, place.folder)) ofItsKind.push({ place, name });
  }
  const [best, ...others] = fallback;
  const rivals = others.map(({ path }) => path);
  if (best)
    return choose(rivals.length > 0 ? best : projectAround(best, assignment), rivals, notes);

  // A broken archive is an error only if there is no work to grade outside it.
  if (unreadable[0] && ofItsKind.length === 0) throw unreadable[0];
  const holders = new Set(ofItsKind.map(({ place }) => place.within));
  const [start = top] = holders.size === 1 ? holders : [];
  return choose(await withoutWrappers(start, search), [], notes);
}

/** Whether `outer` lies around `inner`, and has a required source file that `inner` lacks. */
function holdsRestOf(inner: Place, outer: Place, markers: string[]): boolean {
  const lacking = markers.filter((name) => !markersIn(inner.folder, markers).includes(name));
  const isAround = inner.within === outer.within && inner.path.startsWith(outer.path);
  return isAround && markersIn(outer.folder, lacking).some((name) => languageOf(name)?.defaults);
}

function projectAround(place: Place, assignment: Assignment): Place {
  if (place.isBackup) return place;
  const chain = [place];
  for (let around = place.parent; around; around = around.parent) chain.unshift(around);
  return chain[
    projectTop(
      chain.map(({ folder }) => folder),
      wantedPaths(assignment),
    )
  ] as Place;
}

const filesLike = (wanted: string, folder: Folder) =>
  folder
    .list()
    .filter(({ kind, name }) => kind === "file" && isTestPath(name) === isTestPath(wanted))
    .filter(({ name }) => endingOf(name) === endingOf(wanted) && !name.startsWith("."));

/**
 * Yields the candidates for the top folder, one depth at a time. Archives come after all folders.
 * Backups come last, and each is skipped if the student `hasWork` that takes priority over it.
 */
async function* levelsOf(
  top: Place,
  search: Search,
  unreadable: BadSubmission[],
  hasWork: (backup: Place) => boolean,
) {
  const ignores = ignoring(search.assignment);
  const archives: [Place, File][] = [];
  const backups: Place[] = [];
  for (let level = [top]; level.length > 0; ) {
    yield level;
    const next: Place[] = [];
    for (const place of level.filter(({ depth }) => depth < intakeLimits.depth)) {
      const items = place.folder.list();
      search.guard.spend("entries", items.length);
      for (const item of items) {
        if (isArchive(item)) archives.push([place, item]);
        if (item.kind !== "folder" || holdsPackages(item)) continue;
        // A folder with nothing beside it is treated as a wrapper around the work, whatever its name.
        const trail = items.length === 1 ? "" : `${place.trail}${item.name}/`;
        if (trail !== "" && (ignores(trail) || isTestFolderName(item.name))) continue;
        const inner = { ...(await enter(place, item, search)), trail };
        if (trail !== "" && isBackupFolder(item.name)) backups.push({ ...inner, isBackup: true });
        else next.push(inner);
      }
    }
    for (const [place, archive] of next.length === 0 ? archives.splice(0) : []) {
      try {
        next.push(await enter(place, archive, search));
      } catch (error) {
        if (!(error instanceof BadSubmission)) throw error;
        unreadable.push(error);
      }
    }
    level = next.length > 0 ? next : backups.splice(0).filter((backup) => !hasWork(backup));
  }
}

async function enter(parent: Place, item: Folder | File, { unpack }: Search): Promise<Place> {
  const below = { ...parent, path: `${parent.path}${item.name}/`, depth: parent.depth + 1 };
  if (item.kind === "folder") return { ...below, folder: item, parent };
  if (parent.archives >= intakeLimits.archives) {
    throw new BadSubmission(`it holds archives more than ${intakeLimits.archives} deep`);
  }
  const place = {
    ...below,
    folder: await unpack(item),
    archives: parent.archives + 1,
    trail: "",
    parent: undefined,
  };
  return Object.assign(place, { within: place });
}

/**
 * Goes down through each folder or archive that has nothing beside it. This is used when no marker file
 * shows the top folder.
 */
async function withoutWrappers(start: Place, search: Search): Promise<Place> {
  let place = start;
  while (place.depth < intakeLimits.depth) {
    const [only, other] = place.folder.list();
    if (!only || other || holdsPackages(only)) break;
    if (only.kind !== "folder" && !isArchive(only)) break;
    place = await enter(place, only, search);
  }
  return place;
}

function choose({ folder, path, archives }: Place, others: string[], notes: Note[]): Folder {
  if (path !== "")
    notes.push({ text: `Graded the files in ${path}`, root: { path, isPacked: archives > 0 } });
  if (others.length > 0) {
    const names = cut(others.slice(0, 5).join(", "), 300);
    notes.push({
      text: `Also looks like a submission, and was not graded: ${names}`,
      needsAttention: true,
    });
  }
  return folder;
}
