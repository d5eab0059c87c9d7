import { readFileSync, statSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { GraderError, MiB, shown } from "@goldleaf/base";
import { split } from "shlex";
import type { Assignment } from "#model";
import { withBorrowedCases } from "./borrowed-cases.ts";
import { Folders } from "./folders.ts";
import { withLanguageDefaults } from "./language-defaults.ts";
import { configName, isFolder } from "./locate.ts";
import type { Move } from "./loose-inputs.ts";
import { Mistakes } from "./mistakes.ts";
import { readGroup } from "./read-group.ts";
import { assignmentSchema, type Config, lenientSchema } from "./schema.ts";
import type { Vocabulary } from "./vocabulary.ts";
import { readYaml } from "./yaml-file.ts";

export interface Loaded {
  /** If there are mistakes, this is only the part that could be read. */
  assignment: Assignment;
  mistakes: string[];
  moves: Move[];
}

/** Reads the assignment in `dir`, and changes nothing there. */
export function loadAssignment(
  dir: string,
  vocabulary: Vocabulary,
  adoptLooseInputs = false,
): Loaded {
  const file = join(dir, configName);
  if (isFolder(file)) throw new GraderError(`${shown(file)}: this is a folder, not a file`);
  if (statSync(file).size > MiB) throw new GraderError(`${shown(file)}: larger than 1 MiB`);
  const strict = assignmentSchema(vocabulary);
  const yaml = readYaml(shown(file), readFileSync(file), strict, lenientSchema(strict));
  if (yaml.value === undefined) throw new GraderError(yaml.mistakes.join("\n"));
  const { config, chosen } = withLanguageDefaults(yaml.value, dir, vocabulary, yaml.isWritten);

  const mistakes = new Mistakes(yaml);
  const folders = new Folders(dir, mistakes, vocabulary);
  const top = { ...readTop(config, dir, folders), language: config.language, chosen };
  checkTop(config, dir, mistakes);
  const reader = { assignment: top, mode: config.compare, vocabulary, folders, mistakes };
  const read = config.groups.map(
    (keys, index) => keys && readGroup(keys, ["groups", index], { ...reader, adoptLooseInputs }),
  );
  const all = read.filter((group) => group !== undefined);
  const groups = read.flatMap((group, index) =>
    group ? withBorrowedCases(group, ["groups", index], all, reader) : [],
  );
  folders.checkOverlaps();
  const assignment = { ...top, groups, folders: folders.dirs };
  return { assignment, mistakes: mistakes.lines, moves: folders.moves };
}

function readTop(config: Config, dir: string, folders: Folders) {
  const { title, reference, submission, args, env, limits, packages, image, late } = config;
  const { shrink, smaller, explain, validator, partial } = config;
  const name = basename(dir);
  const [start = ""] = split(submission.run ?? "");
  const solution = folders.read(["solution"], config.solution, "private");
  const isAwaited = solution && [...solution.tree.keys()].every((path) => path === ".gitkeep");
  return {
    name,
    title: title ?? name,
    dir,
    reference: reference ?? undefined,
    solution: isAwaited ? undefined : solution,
    awaitedSolution: isAwaited ? solution.dir : undefined,
    starter: folders.read(["starter"], config.starter, "public"),
    submission: {
      ...submission,
      provide: folders.read(["submission", "provide"], submission.provide, "public"),
      program: start.includes("/") && !start.startsWith("/") ? posix.normalize(start) : undefined,
    },
    args,
    env,
    limits,
    shrink,
    smaller,
    explain,
    validator,
    packages,
    image,
    late,
    partial,
  };
}

function checkTop(config: Config, dir: string, mistakes: Mistakes): void {
  const { reference, solution, explain, submission, env, shrink, groups } = config;
  mistakes.checkInstructorCommand(["reference"], reference ?? undefined, dir);
  mistakes.checkInstructorCommand(["explain"], explain, dir);
  mistakes.checkInstructorCommand(["validator"], config.validator, dir);
  mistakes.checkInstructorCommand(["smaller"], config.smaller, dir);
  if (config.smaller?.includes("{out}") === false)
    mistakes.add(["smaller"], "the command must be told where to write: {out}");
  mistakes.checkSandboxText(["submission", "run"], submission.run);
  mistakes.checkSandboxText(["submission", "build"], submission.build);
  mistakes.checkSandboxText(["submission", "prebuild"], submission.prebuild);
  if (submission.prebuild !== undefined && submission.provide === undefined)
    mistakes.add(
      ["submission", "prebuild"],
      '"prebuild" needs submission.provide, whose files it builds',
    );
  for (const [name, value] of Object.entries(env)) mistakes.checkSandboxText(["env", name], value);
  if (shrink && !reference && !solution) {
    const problem = '"shrink" needs a solution or a reference, to give the right answers';
    mistakes.add(["shrink"], problem, [["reference"], ["solution"]]);
  }
  for (const [index, group] of groups.entries()) {
    if (!group?.name || groups.findIndex((other) => other?.name === group.name) === index) continue;
    mistakes.add(["groups", index, "name"], `groups[${index}].name is used twice`);
  }
}
