// Manages the runner's files. Copying the submission for every run would take longer than the run, so
// it is written once, and after each run only the changes are undone.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import type { Tree, TreeEntry } from "@goldleaf/base";

/** By absolute path, parents before their children. */
export type DiskListing = Map<string, fs.Stats>;

/** Every file gets this date, so that any write can be detected, and no build depends on dates. */
const epoch = Date.UTC(2020, 0, 1) / 1000;

export class Disk {
  readonly #root: string;
  readonly #sharedFolders: string[];
  readonly #base: Tree = new Map();
  /** How each entry of the base looked when it was written. */
  readonly #clean = new Map<string, string>();

  /** `base` is by absolute path within `root`. */
  constructor(root: string, sharedFolders: string[], base: Tree) {
    this.#root = root;
    this.#sharedFolders = sharedFolders;
    for (const [path, entry] of base) {
      for (const parent of this.#parents(path)) this.#base.set(parent, { kind: "folder" });
      this.#base.set(path, entry);
    }
  }

  /** Undoes every change by a run that `listing` shows. */
  restore(listing: DiskListing): void {
    // Children are removed first, so that each folder is empty when its turn comes. A listing never
    // passes through a link.
    for (const [path, stats] of [...listing].reverse()) {
      if (path !== this.#root && this.#clean.get(path) !== stampOfEntry(stats)) this.#remove(path);
    }
    for (const [path, entry] of this.#base) {
      if (this.#clean.has(path) && listing.has(path)) continue;
      if (path !== this.#root) write(path, entry);
      this.#clean.set(path, stampOfEntry(fs.lstatSync(path)));
    }
  }

  put(path: string, bytes: Buffer): void {
    for (const parent of this.#parents(path)) {
      if (this.#base.get(parent)?.kind === "folder") continue;
      if (this.#clean.has(parent)) this.#remove(parent);
      fs.mkdirSync(parent, { recursive: true });
    }
    // Ask the disk, which may hold the file under another letter case.
    if (fs.lstatSync(path, { throwIfNoEntry: false })) this.#remove(path);
    write(path, { kind: "file", bytes });
  }

  #remove(path: string): void {
    try {
      fs.unlinkSync(path);
    } catch {
      removeFolder(path);
    }
    if (!this.#clean.delete(path) || this.#base.get(path)?.kind !== "folder") return;
    for (const below of this.#clean.keys())
      if (below.startsWith(`${path}/`)) this.#clean.delete(below);
  }

  /** Removes an entry of the base, and any link of the base that leads to it. */
  removeBeforeRun(path: string): void {
    const link = this.#parents(path).find((parent) => this.#base.get(parent)?.kind === "link");
    if (this.#clean.has(link ?? path)) this.#remove(link ?? path);
  }

  /** Lists all that programs own, following no link. Stops early once it is past `maxBytes`. */
  scan(maxBytes = Number.POSITIVE_INFINITY): {
    listing: DiskListing;
    bytes: number;
    whole: boolean;
  } {
    const listing: DiskListing = new Map();
    const queue = [this.#root, ...this.leftInSharedFolders()];
    let bytes = 0;
    let whole = true;
    for (const path of queue) {
      try {
        const stats = fs.lstatSync(path);
        listing.set(path, stats);
        bytes += 4096 + stats.size;
        if (bytes > maxBytes) return { listing, bytes, whole: false };
        if (!stats.isDirectory()) continue;
        for (const name of fs.readdirSync(path)) queue.push(`${path}/${name}`);
      } catch {
        // The entry is unreadable, too deep, not named in UTF-8, or was just removed.
        whole = false;
      }
    }
    return { listing, bytes, whole };
  }

  /** What programs have left in the folders that everyone may write to. */
  leftInSharedFolders(): string[] {
    const isOurs = (path: string) =>
      fs.lstatSync(path, { throwIfNoEntry: false })?.uid === process.geteuid?.();
    return this.#sharedFolders
      .flatMap((dir) => fs.readdirSync(dir).map((name) => join(dir, name)))
      .filter((path) => path !== this.#root && isOurs(path));
  }

  #parents(path: string): string[] {
    return path === this.#root ? [] : [...this.#parents(dirname(path)), dirname(path)];
  }
}

/** Node's recursive removal loads a module of its own, which takes longer than a whole small case. */
function removeFolder(path: string): void {
  try {
    fs.rmdirSync(path);
  } catch {
    fs.rmSync(path, { recursive: true, force: true });
  }
}

/** A text that changes whenever the entry does. A folder's contents have entries of their own. */
export const stampOfEntry = (stats: fs.Stats): string =>
  stats.isDirectory()
    ? `${stats.ino} ${stats.mode}`
    : `${stats.ino} ${stats.mode} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;

/** Writes files by absolute path, with the folders that they need. */
export function writeAll(tree: Tree): void {
  for (const [path, entry] of tree) {
    fs.mkdirSync(entry.kind === "folder" ? path : dirname(path), { recursive: true });
    if (entry.kind !== "folder") write(path, entry);
  }
}

function write(path: string, entry: TreeEntry): void {
  if (entry.kind === "folder") {
    fs.mkdirSync(path);
  } else if (entry.kind === "link") {
    fs.symlinkSync(entry.target, path);
  } else {
    const fd = fs.openSync(path, "wx", entry.executable ? 0o755 : 0o644);
    fs.writeFileSync(fd, entry.bytes);
    const date = epoch + 86_400 * (entry.dayOffset ?? 0);
    fs.futimesSync(fd, date, date);
    fs.closeSync(fd);
  }
}

/** Undefined for a device, a pipe or an unreadable file. */
export function entryAt(path: string, stats: fs.Stats): TreeEntry | undefined {
  if (stats.isDirectory()) return { kind: "folder" };
  if (stats.isSymbolicLink()) return { kind: "link", target: fs.readlinkSync(path) };
  if (!stats.isFile() || (stats.mode & 0o400) === 0) return undefined;
  return { kind: "file", bytes: fs.readFileSync(path), executable: (stats.mode & 0o100) !== 0 };
}
