// The files under PATH, with the copies of the solution and of the starter set apart.
import { statSync } from "node:fs";
import { basename, parse, relative } from "node:path";
import {
  below,
  GraderError,
  isInside,
  partOf,
  readEntry,
  realPath,
  type Tree,
} from "@goldleaf/base";
import {
  type Folder,
  holdsPackages,
  type Item,
  isArchiveName,
  isTestPath,
  type ReadWhole,
  withWholeFolder,
} from "#intake";
import {
  endingOf,
  isLibraryName,
  languageOf,
  type OfferedLanguage,
  offeredLanguages,
} from "#languages";
import { isImportedByTests, setVersionsApart } from "./find-versions.ts";
import type { Course, Version } from "./plan.ts";
import { findPackage } from "./problem-packages/find-package.ts";

export interface CourseFlags {
  /** The course's folder or archive. */
  from: string;
  language?: string;
  solution?: string;
  starter?: string;
}

/** What a build tool or an editor has made. */
const isMade = (item: Item) =>
  holdsPackages(item) ||
  (item.kind === "folder" &&
    (/^(\.gradle|\.idea|\.vscode|\.pytest_cache)$/.test(item.name) ||
      item.list().some(({ name }) => /^(CMakeCache\.txt|CACHEDIR\.TAG|maven-status)$/.test(name))));

export async function readCourse(
  top: Folder,
  read: ReadWhole,
  flags: CourseFlags,
): Promise<Course> {
  const problem = findPackage(top, flags.from);
  if (problem) {
    if (flags.solution ?? flags.starter)
      throw new GraderError(
        "a problem package has its own solutions; leave out --solution and --starter",
      );
    const whole = await read(problem, problem === top ? "" : problem.name);
    return { ...whole, versions: [], language: flags.language, isProblemPackage: true };
  }
  const { place, links, tree: whole } = await read(top, "", isMade);
  let tree = whole;
  const given: Version[] = [];
  for (const namedAs of ["solution", "starter"] as const) {
    const path = flags[namedAs];
    if (path === undefined) continue;
    given.push({ place: path, tree: await readVersion(path), namedAs, isGiven: true });
    const inside = relative(realPath(place), realPath(path));
    // Tests may import the solution to compare with, and must then keep it.
    const isKept =
      whole.has(inside) && isImportedByTests(whole, parse(inside).name) && isTestPath(inside);
    if (!isKept && inside !== "" && isInside(realPath(path), realPath(place)))
      tree = partOf(tree, (one) => one !== inside && !one.startsWith(`${inside}/`));
    // The course's own code is then no second candidate.
    if (inside === "")
      given.splice(-1, 1, { place: path, tree: new Map(), namedAs, isGiven: true });
  }
  const found = setVersionsApart(tree.size === whole.size ? unwrapped(tree) : tree, given);
  const isSettled = ({ namedAs }: Version) => given.some((one) => one.namedAs === namedAs);
  const versions = [
    ...given,
    ...found.versions.map((one): Version => (isSettled(one) ? { ...one, namedAs: "other" } : one)),
  ];
  return { place, tree: found.rest, versions, links, language: flags.language };
}

async function readVersion(path: string): Promise<Tree> {
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile() && !isArchiveName(path);
  if (isFile) return new Map([[basename(path), readEntry(path)]]);
  const { tree } = await withWholeFolder(path, (top, read) => read(top, "", isMade));
  if (tree.size === 0) throw new GraderError(`${path} is empty`);
  return isArchiveName(path) ? unwrapped(tree) : tree;
}

/** An archive of a folder holds just that folder. One with a name such as `tests` is part of the layout. */
function unwrapped(tree: Tree): Tree {
  const [top, other] = new Set([...tree.keys()].map((path) => path.split("/")[0] as string));
  const isWrapper =
    top !== undefined &&
    other === undefined &&
    !tree.has(top) &&
    !/^(src|tests?|\.github)$/i.test(top);
  return isWrapper ? unwrapped(below(tree, top)) : tree;
}

/** Whether this is a source file in a language that students can write. */
export const isSource = (path: string): boolean =>
  languageOf(path)?.defaults !== undefined &&
  !path.split("/").some((name) => name.startsWith(".") || isLibraryName(name));

/** The language that the user named, or else that of the most of these files. A header says little. */
export function languageFor(
  { language }: Pick<Course, "language">,
  paths: string[],
): OfferedLanguage | undefined {
  const sources = paths.filter(isSource);
  const weightOf = ({ name }: OfferedLanguage) =>
    sources
      .filter((path) => languageOf(path)?.name === name)
      .reduce((sum, path) => sum + (endingOf(path) === ".h" ? 0.01 : 1), 0);
  const [likeliest] = offeredLanguages.filter(weightOf).sort((a, b) => weightOf(b) - weightOf(a));
  return offeredLanguages.find(({ name }) => name === language) ?? likeliest;
}

/** The paths within all of the course's versions. */
export const pathsOfVersions = ({ versions }: Course): string[] =>
  versions.flatMap(({ tree }) => [...tree.keys()]);
