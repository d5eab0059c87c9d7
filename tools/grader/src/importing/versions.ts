// Makes each version of the code into what a student would submit.

import { posix } from "node:path";
import { digest, filesOf, groupBy, partOf, type Tree, textOf } from "@goldleaf/base";
import { isTestPath } from "#intake";
import { codeOf, endingOf } from "#languages";
import { isSource } from "./course.ts";
import type { Course, Plan, Version } from "./plan.ts";

/**
 * Lists the distinct versions, including the course's own code. If several have the same sources, the one
 * that is named as the solution is kept, or else the first.
 */
export function versionsOf(course: Course, plan: Plan): Version[] {
  if (plan.versions) return plan.versions;
  const wanted = plan.submission?.files ?? [...plan.work.keys()].filter(isSource);
  const given = new Set([...plan.files.keys()].map((path) => path.replace(/^[^/]*\//, "")));
  const isOwn = (path: string) =>
    wanted.includes(path) ||
    !(path.startsWith(".") || plan.provided?.has(path) || given.has(path) || isTestPath(path));
  const hasSolution = course.versions.some(({ namedAs }) => namedAs === "solution");
  // A solution often has only the files that differ from the starter's. But where the course's own code
  // may be the solution, a starter's folder gets none of it, since students may have to write those files.
  const sharedWith = ({ namedAs, place, tree }: Version) =>
    namedAs === "starter" && !hasSolution && tree.size > 0 && !isSource(place)
      ? partOf(plan.work, (path) => !isSource(path))
      : plan.work;
  const apart = course.versions.map((version) => ({
    ...version,
    tree: new Map([
      ...sharedWith(version),
      ...aligned(
        version.isGiven && version.tree.size === 1 ? version.tree : partOf(version.tree, isOwn),
        wanted,
      ),
    ]),
  }));
  const own =
    [...plan.work.keys()].some(isSource) || plan.isWorkHandedOut
      ? [{ place: course.place, tree: plan.work }]
      : [];
  const codeIn = ({ tree }: Version) =>
    digest([...filesOf(tree)].filter(([path]) => isSource(path)).sort());
  const all: Version[] = [...apart.filter(({ namedAs }) => namedAs !== "other"), ...own].filter(
    ({ tree }) => tree.size > 0,
  );
  return [...groupBy(all, codeIn).values()].map(
    (same) => same.find(({ namedAs }) => namedAs === "solution") ?? (same[0] as Version),
  );
}

/** The same course with the solution's copies of its tests, and their paths. Undefined if none differs. */
export function withSolutionsTests(
  course: Course,
): { course: Course; paths: string[] } | undefined {
  const { tree, versions } = course;
  const solution = versions.find(({ namedAs }) => namedAs === "solution")?.tree ?? new Map();
  const differing = partOf(
    solution,
    (path) => isTestPath(path) && tree.has(path) && textOf(tree, path) !== textOf(solution, path),
  );
  if (differing.size === 0) return undefined;
  return {
    course: { ...course, tree: new Map([...tree, ...differing]) },
    paths: [...differing.keys()],
  };
}

/**
 * Moves each file to the only `wanted` path with its name, or else with its extension if no other file
 * has that extension.
 */
function aligned(tree: Tree, wanted: string[]): Tree {
  const paths = [...tree.keys()];
  const theOne = (some: string[], fits: (path: string) => boolean) =>
    some.filter(fits).length === 1 ? some.find(fits) : undefined;
  const byName = (path: string) =>
    wanted.includes(path)
      ? path
      : theOne(wanted, (wantedPath) => posix.basename(wantedPath) === posix.basename(path));
  const byEnding = (path: string) => {
    const isAlike = (other: string) => isSource(other) && endingOf(other) === endingOf(path);
    return theOne(paths, isAlike) && theOne(wanted, isAlike);
  };
  // A file that the starter lacks moves to the same folder as its neighbour did.
  const byNeighbour = (path: string) => {
    const [moved] = paths.flatMap(
      (other) => (posix.dirname(other) === posix.dirname(path) && byName(other)) || [],
    );
    return moved && posix.join(posix.dirname(moved), posix.basename(path));
  };
  return new Map(
    [...tree].map(([path, entry]) => [
      byName(path) ?? byEnding(path) ?? byNeighbour(path) ?? path,
      entry,
    ]),
  );
}

const placeholder =
  /\bTO ?DO\b|\bFIXME\b|your code|not ?implemented|unimplemented!|todo!|UnsupportedOperation|implement (me|this|the)|^\s+(pass|\.\.\.)\s*$/im;

/** Whether the code has gaps for a student to fill. */
export const looksUnfinished = ({ tree }: Version): boolean =>
  [...filesOf(tree)].some(
    ([path, bytes]) =>
      isSource(path) &&
      !path.endsWith("__init__.py") &&
      (`${bytes}`.trim() === "" || placeholder.test(codeOf(path, bytes))),
  );
