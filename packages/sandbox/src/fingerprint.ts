// Computes a fingerprint of the machine's software, so that the cache notices when it changes.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { digest } from "@goldleaf/base";

const packageRecords = [
  "/etc/ld.so.cache",
  "/var/lib/dpkg/status",
  "/var/lib/rpm",
  "/var/lib/pacman/local",
];

/** Changes with `about`, with the `watched` programs and folders, and with the installed libraries. */
export function fingerprintOf(about: unknown, watched: string[], toolchain: string[]): string {
  // A course's own module in a virtual environment may be edited in place, which changes no folder's date.
  const libraries = [
    ...toolchain.flatMap(filesIn),
    ...["/usr/local/lib", "/usr/local/include"].flatMap((dir) => foldersIn(dir, 3)),
  ];
  // A package manager rewrites node_modules/.bin without changing what is in it.
  const steady = watched.filter((path) => path.startsWith("/") && !path.includes("node_modules"));
  return digest(
    about,
    [...steady, ...packageRecords, ...libraries].filter(existsSync).map(stampOf),
  );
}

export function stampOf(path: string): unknown[] {
  const { size, mtimeMs } = statSync(path);
  // A container image keeps only the whole seconds of a date.
  return [path, size, Math.floor(mtimeMs / 1000)];
}

export const isReadable = (dir: string): boolean =>
  dir.startsWith("/") && entriesOf(dir).length > 0;

/** A folder's date changes when a library is added to it, as to lib/python3/site-packages. */
function foldersIn(dir: string, depth: number): string[] {
  const inner = (depth === 0 ? [] : entriesOf(dir)).filter(
    (entry) => entry.isDirectory() && entry.name !== "__pycache__",
  );
  return [dir, ...inner.flatMap(({ name }) => foldersIn(join(dir, name), depth - 1))];
}

const filesIn = (dir: string): string[] =>
  entriesOf(dir)
    .filter(({ name }) => !/^(__pycache__|docs?|man)$/.test(name))
    .flatMap((entry) =>
      entry.isDirectory() ? filesIn(join(dir, entry.name)) : join(dir, entry.name),
    );

function entriesOf(dir: string) {
  try {
    return readdirSync(dir, { withFileTypes: true });
  } catch {
    return [];
  }
}
