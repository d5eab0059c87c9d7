// The packages that an assignment lists in a package.json beside its assignment.yaml.
import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import {
  decodeFile,
  fileEntry,
  GraderError,
  readEntry,
  realPath,
  reasonOf,
  shown,
  type Tree,
} from "@goldleaf/base";
import type { Assignment } from "#model";

function manifestOf({ dir }: Assignment) {
  const path = join(dir, "package.json");
  if (!existsSync(path)) return undefined;
  const text = decodeFile(readFileSync(path));
  try {
    const { dependencies, devDependencies } = JSON.parse(text);
    return { text, packages: Object.entries<string>({ ...dependencies, ...devDependencies }) };
  } catch (error) {
    throw new GraderError(`${shown(path)} is not valid JSON: ${reasonOf(error)}`);
  }
}

export const npmPackagesOf = (assignment: Assignment): string[] =>
  manifestOf(assignment)?.packages.map(([name, version]) => `${name}@${version}`) ?? [];

/**
 * The node_modules beside assignment.yaml, if it holds Jest or all the listed packages. Every submission
 * then gets it.
 */
export function ownNodeModules(assignment: Assignment): string | undefined {
  const folder = join(assignment.dir, "node_modules");
  const holds = (name: string) => existsSync(join(folder, name, "package.json"));
  const names = manifestOf(assignment)?.packages.map(([name]) => name) ?? [];
  return holds("jest") || (names.length > 0 && names.every(holds)) ? realPath(folder) : undefined;
}

/** The files with which npm can install the same packages on another machine. */
export function npmFilesOf(assignment: Assignment): Tree {
  const { text = "", packages = [] } = manifestOf(assignment) ?? {};
  if (packages.length === 0) return new Map();
  const lock = join(assignment.dir, "package-lock.json");
  return new Map([
    ["package.json", fileEntry(text)],
    ...(existsSync(lock) ? [["package-lock.json", readEntry(lock)] as const] : []),
    ...packages
      .flatMap(([, version]) => localPathIn(version) ?? [])
      .filter((path) => isOwnArchive(path, assignment))
      .map((path) => [path, readEntry(join(assignment.dir, path))] as const),
  ]);
}

/** Throws if npm could not install the packages from those files alone. */
export function requirePortablePackages(assignment: Assignment): void {
  for (const [name, version] of manifestOf(assignment)?.packages ?? []) {
    const path = localPathIn(version);
    if (path !== undefined && !isOwnArchive(path, assignment))
      throw new GraderError(
        `package.json has ${name} at ${path}, but Goldleaf takes a package of your own only as an archive in the assignment's folder. Make one with \`npm pack\`, and name that file.`,
      );
  }
}

const localPathIn = (version: string) =>
  /^(file:|\.{0,2}\/)/.test(version) ? posix.normalize(version.replace(/^file:/, "")) : undefined;

const isOwnArchive = (path: string, { dir }: Assignment) =>
  /^(?!\.\.|\/).*\.(tgz|tar\.gz)$/.test(path) && existsSync(join(dir, path));
