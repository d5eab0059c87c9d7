// Reads a problem package, from a folder or an archive. It is a stranger's work, so no link leads out.
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { BadSubmission, count, GraderError, MiB, type Tree } from "@goldleaf/base";
import { BombGuard, type File, type Folder, isArchiveName, openArchive } from "#intake";
import { type FollowLink, itemAt, linksInArchive, linksOnDisk } from "./links.ts";
import { ProblemPackage } from "./package.ts";

const limits = { entries: 100_000, totalMiB: 1024, fileMiB: 64, depth: 40 };

export async function readPackage(given: string): Promise<ProblemPackage> {
  if (!existsSync(given)) throw new GraderError(`${given}: no such folder or file`);
  const real = realpathSync(given);
  const item = itemAt(real);
  if (item.kind === "folder") {
    const { folder, path } = findTop(item, given);
    return readFolder(folder, join(given, path), linksOnDisk(join(real, path)));
  }
  // The format's own ending for a zip is .kpp.
  if (item.kind !== "file" || !(isArchiveName(item.name) || /\.kpp$/i.test(item.name))) {
    throw new GraderError(`${given} is not a folder, a zip or a tar archive`);
  }
  try {
    const archive = await openArchive(item, new BombGuard());
    try {
      const { folder, path } = findTop(archive, given);
      return await readFolder(folder, join(given, path), linksInArchive(folder));
    } finally {
      archive.close();
    }
  } catch (error) {
    throw error instanceof BadSubmission ? new GraderError(error.message) : error;
  }
}

const foldersIn = (folder: Folder) => folder.list().filter((item) => item.kind === "folder");

/** Every key of problem.yaml is optional in the older format, and so is the file in DOMjudge. */
const isPackage = (folder: Folder): boolean =>
  folder.list().some(({ name }) => name === "problem.yaml" || name === "domjudge-problem.ini") ||
  foldersIn(folder).some(
    (data) => data.name === "data" && data.list().some(({ name }) => name === "secret"),
  );

/** The package itself, or the only one in the folder, as an archive of a folder has it. */
function findTop(folder: Folder, given: string): { folder: Folder; path: string } {
  refuseDamaged(folder, given);
  if (isPackage(folder)) return { folder, path: "" };
  const packages = foldersIn(folder).filter(isPackage);
  const [first, second] = packages;
  if (first === undefined) {
    const reason = "it has no problem.yaml, domjudge-problem.ini or data/secret";
    throw new GraderError(`${given} is not a problem package: ${reason}`);
  }
  if (second === undefined) return { folder: first, path: first.name };
  const names = packages.map(({ name }) => name).join(", ");
  throw new GraderError(`${given} holds several problem packages (${names}); give one of them`);
}

/** An archive's entry with a bad path is not unpacked, and it may have been a case. */
function refuseDamaged({ problem }: Folder, place: string): void {
  if (problem !== undefined) throw new GraderError(`${place}: ${problem}`);
}

/** Lists everything first, so that a package past a limit is refused before any of it is read. */
async function readFolder(top: Folder, place: string, follow: FollowLink) {
  const files = new Map<string, File>();
  const links: string[] = [];
  const total = { entries: 0, bytes: 0 };
  const refuse = (what: string): never => {
    throw new GraderError(`${place} is too large to import: ${what}`);
  };

  (function walk(folder: Folder, prefix: string, depth: number) {
    refuseDamaged(folder, place);
    if (depth > limits.depth) refuse(`its folders are nested more than ${limits.depth} deep`);
    for (const listed of folder.list()) {
      const path = prefix + listed.name;
      const item = listed.kind === "special" ? follow(path, listed) : listed;
      if (++total.entries > limits.entries) refuse(`it has over ${count(limits.entries, "file")}`);
      if (item?.kind === "folder") walk(item, `${path}/`, depth + 1);
      else if (item?.kind !== "file") links.push(path);
      else {
        total.bytes += item.size;
        if (item.size > limits.fileMiB * MiB) refuse(`${path} is over ${limits.fileMiB} MiB`);
        if (total.bytes > limits.totalMiB * MiB) refuse(`it is over ${limits.totalMiB} MiB`);
        files.set(path, item);
      }
    }
  })(top, "", 0);

  const tree: Tree = new Map();
  for (const [path, { read, executable }] of files) {
    tree.set(path, { kind: "file", bytes: await read(), executable });
  }
  return new ProblemPackage(place, tree, links);
}
