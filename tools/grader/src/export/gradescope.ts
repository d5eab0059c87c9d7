import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import * as z from "zod";
import { configName } from "../assignment/load.ts";
import type { Assignment } from "../assignment/model.ts";
import { instructorWords, sourceFiles } from "../assignment/sources.ts";
import { GraderError } from "../base/errors.ts";
import { installedPrograms, installRoot, runnerPath, templates } from "../base/install.ts";
import { isInside } from "../base/paths.ts";
import { readEntry, readTree, type Tree } from "../base/tree.ts";
import { insidePath } from "./student.ts";
import { fileEntry, under } from "./write.ts";

/** settings.json: from the export to the copy of the grader that is inside it. */
export const gradescopeSettings = z.object({
  assignment: z.string(),
  seed: z.string(),
  minutes: z.number(),
});

/** The autograder: two scripts, this install's programs, and the assignment less its examples. */
export function gradescopeBundle(
  assignment: Assignment,
  seed: string,
  minutes: number,
  skipped: string[],
): Tree {
  const { dir, name, groups, submission } = assignment;
  const outside = instructorWords(assignment).find((word) => {
    const path = resolve(word.replaceAll("{assignment}", () => dir));
    if (word.includes("{assignment}")) return word.startsWith("{") && !isInside(path, dir);
    return word.startsWith("/") && existsSync(word) && !/^\/(usr|bin|dev)\//.test(word);
  });
  if (outside) {
    throw new GraderError(
      `${outside} would not be on Gradescope; put it in the assignment, as {assignment}/NAME`,
    );
  }

  const folders = [
    ...groups.flatMap(({ casesDir }) => casesDir ?? []),
    ...(submission.provide ? [resolve(dir, submission.provide)] : []),
  ];
  const own = [join(dir, configName), ...sourceFiles(assignment, skipped)];
  const home = `assignments/${name}`;
  const programs = [join(installRoot, "package.json"), runnerPath, ...installedPrograms().values()];
  const script = (file: string) =>
    [file, fileEntry(readFileSync(join(templates, "gradescope", file)), true)] as const;
  const settings: z.infer<typeof gradescopeSettings> = { assignment: home, seed, minutes };
  return new Map([
    script("setup.sh"),
    script("run_autograder"),
    [
      "packages.txt",
      fileEntry(
        packagesOf(assignment)
          .map((one) => `${one}\n`)
          .join(""),
      ),
    ],
    ["settings.json", fileEntry(JSON.stringify(settings))],
    ...programs.map(
      (path) => [`goldleaf/${relative(installRoot, path)}`, readEntry(path)] as const,
    ),
    ...own.map((path) => [`${home}/${relative(dir, path)}`, readEntry(path)] as const),
    ...folders.flatMap((path) => under(`${home}/${insidePath(assignment, path)}`, readTree(path))),
  ]);
}

/** Programs whose Ubuntu package has another name. */
const packageOf: Record<string, string> = {
  java: "default-jdk-headless",
  javac: "default-jdk-headless",
  "c++": "g++",
  cc: "gcc",
  "clang++": "clang",
  python: "python-is-python3",
};
const wellKnown = /^(make|cmake|g\+\+|gcc|clang|python3|ruby|perl)$/;

/** `packages`, or else `needs` and the well-known programs that the assignment's commands start. */
export function packagesOf(assignment: Assignment): string[] {
  const { packages, submission, groups } = assignment;
  const words = [
    ...instructorWords(assignment),
    ...`${submission.build} ${submission.run}`.split(/\s+/),
  ];
  const used = words.map((word) => (dirname(word) === "/usr/bin" ? basename(word) : word));
  const programs = [
    ...submission.needs,
    ...used.filter((word) => wellKnown.test(word) || Object.hasOwn(packageOf, word)),
  ];
  const inferred = programs
    .filter((name) => name !== "node")
    .map((name) => packageOf[name] ?? name);
  const valgrind = groups.some(({ memcheck }) => memcheck) ? ["valgrind"] : [];
  return [...new Set([...(packages ?? inferred), ...valgrind])];
}
