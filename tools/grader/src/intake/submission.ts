import { statSync } from "node:fs";
import { basename, posix, resolve } from "node:path";
import { BadSubmission, cut, GraderError, realPath, type Tree } from "@goldleaf/base";
import { withoutNotepadEnding } from "#languages";
import type { Assignment, Note, Submission } from "#model";
import { type Archive, openArchive } from "./archive.ts";
import { BombGuard, intakeLimits, SizeLimit } from "./limits.ts";
import { type File, type Folder, folderOf, type Item, isArchive, onDisk } from "./listing.ts";
import { withoutArchiveEnding } from "./names.ts";
import { findRoot } from "./root.ts";
import { ignoring } from "./wanted.ts";

/**
 * Opens a path that the user gave, which may be a link. The assignment's goldens are never included in
 * its contents.
 */
export function openPath(
  given: string,
  assignment: Assignment,
  skipped: string[] = [],
): Folder | File {
  if (!statSync(given, { throwIfNoEntry: false })) {
    throw new GraderError(`${given}: no such file or folder`);
  }
  const path = realPath(given);
  const own = [assignment.dir, ...assignment.folders];
  const item = onDisk(basename(resolve(given)), Buffer.from(path), [
    ...own,
    ...skipped.map(realPath),
  ]);
  if (item.kind === "special") throw new GraderError(`${given} is neither a file nor a folder`);
  return item;
}

/** `ann` for `ann.py`, `ann.py.txt` and `ann.tar.gz`. */
export function stemOf(name: string): string {
  const plain = withoutArchiveEnding(name);
  return plain === name ? posix.parse(withoutNotepadEnding(name)).name : plain;
}

/** `item` is a folder, an archive, or the one file that was submitted. */
export function submissionOf(item: Item, assignment: Assignment): Submission {
  const name = item.kind === "file" ? stemOf(item.name) : item.name;
  return { name, load: (notes) => readSubmission(item, assignment, notes) };
}

export async function readSubmission(item: Item, assignment: Assignment, notes: Note[]) {
  if (item.kind === "special")
    throw new BadSubmission(`${item.name} is a link, and none is followed`);
  const opened: Archive[] = [];
  const guard = new BombGuard();
  const unpack = async (file: File) => {
    const archive = await openArchive(file, guard);
    opened.push(archive);
    return trusted(archive);
  };
  try {
    const loose = item.kind === "file" ? folderOf(item.name, [item]) : item;
    const top = isArchive(item) ? await unpack(item) : trusted(loose);
    const root = await findRoot(top, opened.length, { assignment, unpack, guard, notes });
    return await readFiles(root, ignoring(assignment), notes);
  } finally {
    for (const archive of opened) archive.close();
  }
}

function trusted(folder: Folder): Folder {
  if (folder.problem !== undefined) throw new BadSubmission(folder.problem);
  return folder;
}

/** Lists everything first, so that a submission past a limit is refused before any of it is read. */
async function readFiles(
  root: Folder,
  ignores: (path: string) => boolean,
  notes: Note[],
): Promise<Tree> {
  const sizeLimit = new SizeLimit();
  const kept: [string, File | Folder][] = [];
  const dropped: string[] = [];
  const links: string[] = [];

  (function walk(folder: Folder, prefix: string, depth: number) {
    if (depth > intakeLimits.depth || Buffer.byteLength(prefix) > 2048) {
      throw new BadSubmission(`its folders are nested more than ${intakeLimits.depth} deep`);
    }
    for (const item of trusted(folder).list()) {
      const path = prefix + item.name;
      if (ignores(item.kind === "folder" ? `${path}/` : path)) dropped.push(path);
      else if (item.kind === "special") links.push(path);
      else {
        sizeLimit.add(path, item.kind === "file" ? item.size : 0);
        kept.push([path, item]);
        if (item.kind === "folder") walk(item, `${path}/`, depth + 1);
      }
    }
  })(root, "", 0);

  if (dropped.length > 0)
    notes.push({
      text: `These files are not needed, and were ignored: ${cut(dropped.join(", "), 200)}`,
    });
  if (links.length > 0)
    notes.push({ text: `Left out, since no link is followed: ${cut(links.join(", "), 200)}` });

  const tree: Tree = new Map();
  for (const [path, item] of kept) {
    if (item.kind === "folder") {
      tree.set(path, { kind: "folder" });
      continue;
    }
    const bytes = await item.read();
    // An upload or a zip from Windows loses the execute bit.
    const executable = item.executable || bytes.toString("latin1", 0, 2) === "#!";
    tree.set(path, { kind: "file", bytes, executable });
  }
  return tree;
}
