// When a clone's last commit was made. A library reads it, since Git itself would obey the student's config.
import { promises as fs } from "node:fs";
import { join } from "node:path";
import { MiB } from "@goldleaf/base";

const maxFileBytes = 256 * MiB;

/** Undefined if `dir` is no clone, or its history cannot be read. */
export async function commitTime(dir: string): Promise<string | undefined> {
  const gitdir = join(dir, ".git");
  // A link or a device in a student's .git could be read without end.
  async function readFile(path: string, options?: BufferEncoding) {
    const stats = await fs.lstat(path);
    if (!stats.isFile() || stats.size > maxFileBytes) throw new Error("no plain file");
    return fs.readFile(path, options);
  }
  try {
    if (!(await fs.lstat(gitdir)).isDirectory()) return undefined;
    const { log } = await import("isomorphic-git");
    const [last] = await log({ fs: { promises: { ...fs, readFile } }, gitdir, depth: 1 });
    return last && new Date(1000 * last.commit.committer.timestamp).toISOString();
  } catch {
    return undefined;
  }
}
