import * as fs from "node:fs";
import { MiB, type Tree } from "@goldleaf/base";
import type { Job, Outcome } from "../job.ts";
import type { PeerRequest, Setup } from "../protocol.ts";
import { collect, collectResults } from "./collect.ts";
import { Disk, type DiskListing, writeAll } from "./disk.ts";
import { Launcher } from "./launcher.ts";
import { hasSharedObjects, memoryKills } from "./process-tree.ts";

/** Runs job after job, each on the same files as if it were the first. */
export class Runner {
  readonly #setup: Setup;
  readonly #work: string;
  #disk: Disk;
  readonly #launcher: Launcher;
  #leftBehind: DiskListing = new Map();
  #baseBytes: number | undefined;

  constructor({ fixedFiles = new Map(), ...given }: Setup, tree: Tree) {
    const setup = { ...given, sharedFolders: given.sharedFolders.filter(fs.existsSync) };
    const { folder } = setup;
    process.umask(0o022);
    writeAll(fixedFiles);
    this.#setup = setup;
    this.#work = `${folder}/work`;

    this.#disk = new Disk(folder, setup.sharedFolders, this.#baseOf(tree));
    this.#launcher = new Launcher(setup);
    // A new process enters the folder before it changes its user, so the group must be let in.
    fs.mkdirSync(folder, { mode: setup.uid === undefined ? 0o700 : 0o750 });
  }

  /**
   * Replaces the runner's files. The new `Disk` treats all the old ones as leftovers, so the next job
   * sees none of them.
   */
  replaceFiles(tree: Tree): void {
    this.#disk = new Disk(this.#setup.folder, this.#setup.sharedFolders, this.#baseOf(tree));
    this.#baseBytes = undefined;
  }

  #baseOf(tree: Tree): Tree {
    const { folder, scripts } = this.#setup;
    const base: Tree = new Map();
    for (const name of ["tmp", "work"]) base.set(`${folder}/${name}`, { kind: "folder" });
    for (const [path, entry] of tree) base.set(`${this.#work}/${path}`, entry);
    for (const [name, script] of typeof scripts === "string" ? [] : Object.entries(scripts)) {
      const bytes = Buffer.from(`#!/bin/sh\n${script}\n`);
      base.set(`${folder}/bin/${name}`, { kind: "file", bytes, executable: true });
    }
    return base;
  }

  /** `relay` gets what a job that talks prints, as it comes. */
  async run(
    job: Job,
    relay: (printed: Buffer) => void,
  ): Promise<{ outcome: Outcome; spent: boolean }> {
    const disk = this.#disk;
    const { folder, ownProcesses, uid, outOfMemory } = this.#setup;
    const kills = outOfMemory && memoryKills();
    disk.restore(this.#leftBehind);
    this.#baseBytes ??= disk.scan().bytes;

    let allowed = this.#baseBytes + job.limits.diskMiB * MiB;
    const put = (path: string, bytes: Buffer) => {
      disk.put(path, bytes);
      allowed += 4096 + bytes.length;
      return path;
    };
    for (const name of job.outputs ?? []) disk.removeBeforeRun(`${this.#work}/${name}`);
    for (const [name, bytes] of job.files ?? []) put(`${this.#work}/${name}`, bytes);
    const stdin = job.stdin?.length ? put(`${folder}/stdin`, job.stdin) : "/dev/null";
    const before = job.changes ? disk.scan().listing : undefined;

    const diskFull = () => disk.scan(allowed).bytes > allowed;
    const { run, hadSurvivors } = await this.#launcher.launch(job, stdin, diskFull, relay);
    if (kills && run.exitCode !== 0 && !run.limit && memoryKills() !== kills)
      throw new Error(outOfMemory);
    const { listing, bytes, whole } = disk.scan(allowed);
    this.#leftBehind = listing;

    if (bytes > allowed) run.limit = "disk";
    const readable = run.limit === "disk" ? new Map() : listing;
    const { files, removed, tooLarge } = collect(job, this.#work, readable, before);
    if (tooLarge) run.limit ??= "output";
    if (run.limit === undefined && ownProcesses !== "all") this.#requireSpace();

    const open = uid === undefined ? 0o700 : 0o750;
    const isLocked = (stats: fs.Stats) => stats.isDirectory() && (stats.mode & open) !== open;
    const spent =
      hadSurvivors ||
      !whole ||
      !listing.get(folder)?.isDirectory() ||
      [...listing.values()].some(isLocked) ||
      (ownProcesses === "all" && hasSharedObjects()) ||
      // The machine's own /tmp must be clear before another runner's program uses it.
      (ownProcesses === "uid" && disk.leftInSharedFolders().length > 0);
    const results = collectResults(job, folder, readable);
    return { outcome: { ...run, files, removed, results }, spent };
  }

  answer(request: PeerRequest): void {
    this.#launcher.answer(request);
  }

  close(): void {
    this.#launcher.endAll();
    const paths = [this.#setup.folder, ...this.#disk.leftInSharedFolders()];
    try {
      for (const path of paths) fs.rmSync(path, { recursive: true, force: true });
    } catch {
      // This removes folders that are locked, or nested deeper than a path can be long.
      const script = 'find "$@" -type d -exec chmod u+rwx {} ";"; rm -rf "$@"';
      this.#launcher.tool("/bin/sh", ["-c", script, "sh", ...paths]);
    }
  }

  /** A run on a full disk must not be graded. A sandbox has a disk of its own. */
  #requireSpace(): void {
    const { bavail, bsize } = fs.statfsSync(this.#setup.folder.replace(/[^/]+$/, ""));
    if (bavail * bsize < 16 * MiB) throw new Error("the disk of the scratch folder is full");
  }
}
