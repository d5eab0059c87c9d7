import { existsSync, readFileSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import {
  fileEntry,
  GraderError,
  isInside,
  MiB,
  readEntry,
  readTree,
  type Tree,
  under,
} from "@goldleaf/base";
import type { Ceilings } from "@goldleaf/sandbox";
import * as z from "zod";
import {
  assignmentFiles,
  configName,
  insidePath,
  instructorWords,
  readsOwnFolder,
} from "#assignment";
import { installFiles } from "#environment";
import type { Assignment } from "#model";

/** The export writes these to settings.json, for the copy of the grader that is inside the zip. */
export const gradescopeSettings = z.object({
  assignment: z.string(),
  seed: z.string(),
  minutes: z.number(),
});

/** The rest of Gradescope's timeout is left for its container to start, and for the results. */
const usableShare = 0.85;
/** The grader's own processes take this much of the container's memory. */
const ownMiB = 240;

/** What Gradescope's container allows. `containerBytes` is 0 where no limit is known. */
export function gradescopeCeilings(
  { limits, groups }: Assignment,
  startedAt: number,
  minutes: number,
  containerBytes: number,
): Ceilings {
  const asked = [limits.memoryMiB, ...groups.map((group) => group.limits.memoryMiB ?? 0)];
  return {
    deadline: startedAt + minutes * 60_000 * usableShare,
    memoryMiB: Math.max(...asked, (containerBytes || Number.POSITIVE_INFINITY) / MiB - ownMiB),
  };
}

export interface Install {
  root: string;
  /** The files that this install needs in order to run, all within `root`. */
  files: string[];
  templates: string;
}

/** The autograder: two scripts, this install's programs, and the assignment's `files`. */
export function gradescopeBundle(
  assignment: Assignment,
  files: Tree,
  install: Install,
  { seed, minutes }: { seed: string; minutes: number },
): Tree {
  const home = `assignments/${assignment.name}`;
  const script = (file: string) =>
    [file, fileEntry(readFileSync(join(install.templates, "gradescope", file)), true)] as const;
  const settings: z.infer<typeof gradescopeSettings> = { assignment: home, seed, minutes };
  return new Map([
    script("setup.sh"),
    script("run_autograder"),
    ...under("environment", installFiles(assignment)),
    ["settings.json", fileEntry(JSON.stringify(settings))],
    ...install.files.map(
      (path) => [`goldleaf/${relative(install.root, path)}`, readEntry(path)] as const,
    ),
    ...under(home, files),
  ]);
}

/** assignment.yaml, the folders that it names, and whatever else its commands may read. */
export function filesForGradescope(assignment: Assignment, skipped: string[]): Tree {
  const { dir, folders } = assignment;
  const words = instructorWords(assignment);
  const outside = words.find((word) => {
    const path = resolve(word.replaceAll("{assignment}", () => dir));
    if (word.includes("{assignment}")) return word.startsWith("{") && !isInside(path, dir);
    return word.startsWith("/") && existsSync(word) && !/^\/(usr|bin|dev)\//.test(word);
  });
  if (outside) {
    const advice = "put it in the assignment, as {assignment}/NAME";
    throw new GraderError(`${outside} would not be on Gradescope; ${advice}`);
  }

  const others = readsOwnFolder(assignment)
    ? assignmentFiles(assignment, [...skipped, ...folders, join(dir, "node_modules")])
    : [];
  const isExample = (path: string) => isInside(path, join(dir, "examples"));
  const scripts = others.filter((path) => !isExample(path) && basename(path) !== configName);
  const usesExamples = [...words, ...scripts.map((path) => readFileSync(path))].some((text) =>
    text.includes("examples"),
  );
  const own = [join(dir, configName), ...(usesExamples ? others : scripts)];
  return new Map([
    ...own.map((path) => [relative(dir, path), readEntry(path)] as const),
    ...folders.flatMap((path) => under(insidePath(assignment, path), readTree(path))),
  ]);
}
