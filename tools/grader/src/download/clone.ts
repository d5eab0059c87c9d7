// Reads a student's Git history. It uses a library, since Git itself would obey the student's config.
import { promises as fs } from "node:fs";
import { join } from "node:path";
import { BadSubmission, isLitter, MiB, type Tree } from "@goldleaf/base";

export interface Commit {
  id: string;
  /** When it was committed, in ISO 8601. */
  at: string;
  author: { name: string; email: string };
}

export interface Clone {
  /** The newest first. There is at least one. */
  commits: Commit[];
  /** The id of each file's bytes, by its path. */
  fileIds(commit: Commit): Promise<Map<string, string>>;
  /** Throws BadSubmission if the commit has too many files, or too many bytes. */
  files(commit: Commit): Promise<Tree>;
}

const maxBytes = 256 * MiB;
const maxCommits = 2000;
const maxEntries = 50_000;

/** Returns undefined if `dir` is not a clone, or if its history cannot be read. */
export async function openClone(dir: string): Promise<Clone | undefined> {
  const gitdir = join(dir, ".git");
  if (!(await fs.lstat(gitdir).catch(() => undefined))?.isDirectory()) return undefined;
  const { log, readBlob, readTree } = await import("isomorphic-git");
  // The library keeps whole packs in its cache, so each piece of work gets a new one.
  const repository = () => ({ fs: { promises: { ...fs, readFile } }, gitdir, cache: {} });
  const history = await log({ ...repository(), depth: maxCommits }).catch(() => []);
  if (history.length === 0) return undefined;

  async function entriesOf({ id }: Commit, from = repository()) {
    const entries = [{ path: "", oid: id, mode: "040000" }];
    // The loop also visits the entries that it appends.
    for (const { path, oid, mode } of entries) {
      if (mode !== "040000") continue;
      for (const entry of (await readTree({ ...from, oid })).tree)
        if (!isLitter(entry.path) && !/^\.\.?$/.test(entry.path))
          entries.push({ ...entry, path: path ? `${path}/${entry.path}` : entry.path });
      if (entries.length > maxEntries)
        throw new BadSubmission(`its commit holds more than ${maxEntries} files`);
    }
    return entries.filter(({ mode }) => mode.startsWith("100"));
  }

  return {
    commits: history.map(({ oid, commit: { author, committer } }) => ({
      id: oid,
      at: new Date(1000 * committer.timestamp).toISOString(),
      author,
    })),
    fileIds: async (commit) =>
      new Map((await entriesOf(commit)).map(({ path, oid }) => [path, oid])),
    async files(commit) {
      const from = repository();
      const tree: Tree = new Map();
      let size = 0;
      for (const { path, oid, mode } of await entriesOf(commit, from)) {
        const bytes = Buffer.from((await readBlob({ ...from, oid })).blob);
        size += bytes.length;
        if (size > maxBytes) throw new BadSubmission(`its commit holds over ${maxBytes / MiB} MiB`);
        tree.set(path, { kind: "file", bytes, executable: mode === "100755" });
      }
      return tree;
    },
  };
}

/** A link or a device in a student's .git could be read without end. */
async function readFile(path: string, options?: BufferEncoding) {
  const stats = await fs.lstat(path);
  if (!stats.isFile() || stats.size > maxBytes) throw new Error("no plain file");
  return fs.readFile(path, options);
}
