// Tells whether a group grades by the same cases, tests and rules as it did in another run.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { compareNames, digest, filesOf, type LoadedFolder } from "@goldleaf/base";
import { split } from "shlex";
import { filesUsedBy, isCacheFolder, languageOf } from "#languages";
import type { Assignment } from "#model";
import type { PreparedGroup } from "./kind.ts";

/** Digests all that can change a score. Hints and the location of the assignment's folder are left out. */
export function digestOfChecks(
  { group, checks, madeCases = [] }: PreparedGroup,
  assignment: Assignment,
): string {
  const { submission, args, env, limits, dir } = assignment;
  const { source, comparison, provide } = group;
  if (source.needs.byHand) return "";
  // Varied inputs are represented by the cases that they are made from, because timing can affect which
  // inputs are kept.
  const cases = source.borrowed?.cases ?? [...source.cases, ...madeCases];
  return digest(
    settingsOf({ ...source.keys, hint: undefined, provide: undefined, cases: undefined }),
    settingsOf({ ...comparison, ...limits, ...group.limits }),
    settingsOf(env),
    [args, submission.prebuild, submission.build, submission.run],
    checks.map(({ name, weight }) => [name, weight]),
    cases.map(({ input, expected, exitCode, mayThrow, only, own }) => [
      ...(own ? [settingsOf(own)] : []),
      input,
      expected,
      exitCode,
      mayThrow,
      only,
    ]),
    [submission.provide, provide, ...Object.values(source.folders)].map(contentsOf),
    [
      comparison.checker,
      comparison.interact,
      ...cases.flatMap(({ own }) => own?.checker ?? own?.interact ?? []),
    ].map((command) => scriptsOf(command ?? "", dir)),
  );
}

/** Unset and false keys are left out, so that a key added in a later release does not change the digest. */
const settingsOf = (keys: object) =>
  Object.entries(keys)
    .filter(([, value]) => value !== undefined && value !== false)
    .sort(([a], [b]) => compareNames(a, b));

/**
 * Running the tests by hand leaves cache files beside them. They change no verdict, so they are left
 * out.
 */
const contentsOf = (folder: LoadedFolder | undefined) =>
  [...filesOf(folder?.tree ?? new Map())].filter(
    ([path]) =>
      !path
        .split("/")
        .slice(0, -1)
        .some((name) => name.startsWith(".") || isCacheFolder(name)),
  );

/** The assignment's files that a judge's command names, and the sources beside them that those use. */
function scriptsOf(command: string, dir: string): Buffer[] {
  const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile();
  const named = split(command)
    .flatMap((word) => /\{assignment\}(\/.*)/.exec(word)?.[1] ?? [])
    .map((path) => join(dir, path))
    .filter(isFile);
  const used = named.filter(languageOf).flatMap((path) => {
    const isUsed = filesUsedBy(path, readFileSync(path, "utf8"));
    const beside = readdirSync(dirname(path)).filter(
      (name) => extname(name) !== "" && isUsed(name),
    );
    return beside
      .sort(compareNames)
      .map((name) => join(dirname(path), name))
      .filter(isFile);
  });
  return [...named, ...used].map((path) => readFileSync(path));
}
