import { existsSync, readdirSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { digest } from "../base/digest.ts";
import type { Cache } from "./cache.ts";
import { isCompiler } from "./compilers.ts";
import { choreLimits } from "./limits.ts";
import type { Sandbox } from "./sandbox.ts";
import type { Slots } from "./slots.ts";
import { type Place, runOnce } from "./workspace.ts";

export interface Machine {
  /** Those of the programs asked about that a submission cannot run. */
  missing: string[];
  compilers: string[];
  /** Changes when a program, a compiler or a system library is installed or upgraded. */
  fingerprint: string;
}

const packageRecords = [
  "/etc/ld.so.cache",
  "/var/lib/dpkg/status",
  "/var/lib/rpm",
  "/var/lib/pacman/local",
];

/** Asks from inside the sandbox, as its user: what the grader can run, a submission may not. */
export async function inspectMachine(
  sandbox: Sandbox,
  slots: Slots,
  programs: string[],
  toolchain: string[],
) {
  const folders = sandbox.path.split(":").filter(isReadable);
  const compilers = [...new Set(folders.flatMap((dir) => readdirSync(dir).filter(isCompiler)))];
  const names = [...programs, ...compilers];
  const script = 'for name; do command -v -- "$name" || echo; done';
  const job = { argv: ["/bin/sh", "-c", script, "sh", ...names], limits: choreLimits };
  const { stdout } = await runOnce({ sandbox, slots, scripts: {} }, job);
  const paths = stdout.toString().split("\n");

  const watched = [...paths, ...folders.filter((dir) => !dir.includes("node_modules"))];
  const libraries = [...toolchain, "/usr/local/lib", "/usr/local/include"].flatMap((dir) =>
    foldersIn(dir, 3),
  );
  const stamps = [...watched, ...packageRecords, ...libraries].filter(existsSync).map(stampOf);
  const machine: Machine = {
    missing: programs.filter((_, index) => !paths[index]),
    compilers: paths.slice(programs.length).filter(Boolean),
    fingerprint: digest(sandbox.isolation, process.version, process.arch, tmpdir(), names, stamps),
  };
  return machine;
}

export function stampOf(path: string): unknown[] {
  const { size, mtimeMs } = statSync(path);
  // An image's layers keep whole seconds only.
  return [path, size, Math.floor(mtimeMs / 1000)];
}

/** Where the grader's own PATH has a program. */
export function findProgram(name: string): string | undefined {
  const places = name.includes("/") ? [""] : (process.env.PATH ?? "").split(":");
  return places.map((dir) => join(dir, name)).find((path) => existsSync(path));
}

/** A folder's date changes when a library is added to it, as to lib/python3/site-packages. */
function foldersIn(dir: string, depth: number): string[] {
  if (depth === 0 || !isReadable(dir)) return [dir];
  const inner = readdirSync(dir, { withFileTypes: true }).filter(
    (entry) => entry.isDirectory() && entry.name !== "__pycache__",
  );
  return [dir, ...inner.flatMap(({ name }) => foldersIn(join(dir, name), depth - 1))];
}

function isReadable(dir: string): boolean {
  try {
    return dir.startsWith("/") && readdirSync(dir).length > 0;
  } catch {
    return false;
  }
}

/** valgrind can be installed and still not start, for one without the C library's symbols. */
export async function valgrindProblem(place: Place, cache: Cache, fingerprint: string) {
  const key = digest("valgrind works", fingerprint);
  if (cache.read(key)) return undefined;
  const job = { argv: ["valgrind", "--quiet", "true"], limits: choreLimits, log: true };
  const { exitCode, stdout } = await runOnce(place, job);
  if (exitCode !== 0) return `valgrind does not work here:\n${stdout.toString().trim()}`;
  cache.write(key, true);
  return undefined;
}
