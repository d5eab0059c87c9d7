import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { closest } from "fastest-levenshtein";
import { GraderError } from "../base/errors.ts";
import { bundledAssignments } from "../base/install.ts";
import { isInside, realPath, shown } from "../base/paths.ts";
import { filesOf, isLitter, MiB, readTree } from "../base/tree.ts";
import { parseCases } from "./cases.ts";
import { adoptInputs } from "./loose-inputs.ts";
import { mistakesIn } from "./mistakes.ts";
import type { Assignment, Group } from "./model.ts";
import { assignmentSchema } from "./schema.ts";
import { readYaml } from "./yaml-file.ts";

export const configName = "assignment.yaml";

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();

/**
 * `given` is a folder, its assignment.yaml, or the name of a bundled assignment. With `onAdopt`,
 * loose input files are first made into cases, and it is told of each.
 */
export function loadAssignment(given: string, onAdopt?: (line: string) => void): Assignment {
  const dir = locate(given);
  const file = join(dir, configName);
  if (isFolder(file)) throw new GraderError(`${shown(file)}: this is a folder, not a file`);
  if (statSync(file).size > MiB) throw new GraderError(`${shown(file)}: larger than 1 MiB`);
  const { value: config, placeOf } = readYaml(shown(file), readFileSync(file), assignmentSchema);

  const fail = (key: PropertyKey[], problem: string): never => {
    throw new GraderError(`${placeOf(key)}: ${problem}`);
  };
  for (const [key, problem] of mistakesIn(config, dir)) fail(key, problem);
  const folderAt = (key: PropertyKey[], name: string) => {
    const path = resolve(dir, name);
    if (!isFolder(path)) fail(key, `there is no folder ${shown(path)}`);
    if (isInside(dir, path)) fail(key, `"${name}" holds the assignment; name a folder inside it`);
    return path;
  };

  const groups = config.groups.map(({ cases, ...group }, index): Group => {
    const common = { ...group, compare: group.compare ?? config.compare };
    if (cases === undefined) return { ...common, cases: [] };

    const key = ["groups", index, "cases"];
    const casesDir = folderAt(key, cases);
    if (onAdopt) for (const line of adoptInputs(casesDir, config.args)) onAdopt(line);
    const stored = parseCases(casesDir, filesOf(readTree(casesDir)), config.args);
    const empty = readdirSync(casesDir).find(
      (name) =>
        !isLitter(name) && isFolder(join(casesDir, name)) && !stored.some((c) => c.name === name),
    );
    if (empty !== undefined) fail(key, `the case ${cases}/${empty} is empty: no input, no golden`);
    if (stored.length === 0)
      fail(
        key,
        `${cases} holds no case folder; \`grade verify ${shown(dir)} --update\` makes one of each input file there`,
      );
    return { ...common, casesDir, cases: stored };
  });

  const { provide } = config.submission;
  const provided = provide ? readTree(folderAt(["submission", "provide"], provide)) : new Map();
  const name = basename(dir);
  return { ...config, name, title: config.title ?? name, dir, provided, groups };
}

function locate(given: string): string {
  if (existsSync(join(given, configName))) return realPath(given);
  if (basename(given) === configName && existsSync(given)) return realPath(dirname(given));
  const bundled = bundledAssignments();
  const found = bundled.get(given);
  if (found !== undefined) return found;
  if (isFolder(given)) {
    const near = readdirSync(given).find((name) => /^assignment\.ya?ml/i.test(name));
    const advice = near
      ? `rename ${near}`
      : "the assignment comes first, and `grade new DIR` starts one";
    throw new GraderError(`${given} has no ${configName}; ${advice}`);
  }
  const names = [...bundled.keys()].join(", ");
  throw new GraderError(`"${given}" is neither a folder nor a bundled assignment (${names})`);
}

/** The assignment with only the groups that `--group` names; with all if it names none. */
export function withGroups(assignment: Assignment, names: string[] = []): Assignment {
  if (names.length === 0) return assignment;
  requireGroups([assignment], names);
  return { ...assignment, groups: assignment.groups.filter(({ name }) => names.includes(name)) };
}

export function requireGroups(assignments: Assignment[], names: string[]): void {
  const known = assignments.flatMap(({ groups }) => groups.map(({ name }) => name));
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new GraderError(
    `there is no group "${unknown}"; did you mean "${closest(unknown, known)}"?`,
  );
}
