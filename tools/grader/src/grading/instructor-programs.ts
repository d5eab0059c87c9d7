// Makes ready the instructor's own commands, which run unconfined.
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { digest, isInside, MiB, realPath } from "@goldleaf/base";
import {
  hasSucceeded,
  type Machine,
  type Outcome,
  stampOf,
  withoutEntries,
} from "@goldleaf/sandbox";
import { join as joinWords } from "shlex";
import { assignmentFiles, instructorCommands, instructorWords, isSelfContained } from "#assignment";
import { Program, type Recipe, referenceLimits } from "#build";
import { hasGivenVerdict } from "#compare";
import { InstructorCommands } from "#instructor";
import { languageEnv, wrappedNames, wrappersFor } from "#languages";
import type { Assignment } from "#model";
import { throughWrapper } from "./student-programs.ts";

export interface InstructorPrograms {
  commands: InstructorCommands;
  /** The `reference` command, if there is one. */
  reference?: Program;
  /** The first word of `reference`, if no such program exists. */
  notFound?: string;
  close(): Promise<unknown>;
}

/** `privatePaths` lie outside the assignment even where they are in its folder, as --out may be. */
export async function prepareInstructorPrograms(
  assignment: Assignment,
  machine: Machine,
  privatePaths: string[],
): Promise<InstructorPrograms> {
  const { trusted: sandbox, installed } = machine;
  const words = instructorWords(assignment).map((word) =>
    word.replaceAll("{assignment}", () => assignment.dir),
  );
  const programs = await sandbox.findPrograms(words, wrappedNames);
  const starters = [...installed].map(([name, argv]) => [name, `exec ${joinWords(argv)} "$@"`]);
  const recipe: Recipe = {
    source: new Map(),
    run: [],
    scripts: { ...wrappersFor(programs), ...Object.fromEntries(starters) },
    limitsFor: (own) => referenceLimits({ ...assignment.limits, ...own }),
    envFor: (limits) => ({ ...languageEnv(limits), ...assignment.env }),
    isCacheable: hasSucceeded,
  };

  // What lies beside a script outside the assignment cannot be watched, so its runs are not kept.
  const isKept =
    machine.cache.isEnabled &&
    ![...words, ...Object.values(assignment.env)].some((text) =>
      namesFileElsewhere(text, assignment),
    );
  const skipped = [...privatePaths, machine.cache.folder].map(realPath);
  const state = () =>
    digest(sandbox.fingerprint(programs), contentsOf(assignment, machine, skipped));
  const context = isKept
    ? { sandbox, cache: machine.cache, fingerprint: state() }
    : { sandbox, cache: withoutEntries(machine.cache), fingerprint: randomUUID() };

  const isCacheable = (outcome: Outcome) => hasSucceeded(outcome) || hasGivenVerdict(outcome);
  const plain = new Program({ ...recipe, isCacheable }, context);
  const commands = new InstructorCommands(assignment, installed, plain);
  if (assignment.reference === undefined) return { commands, close: () => plain.close() };

  const run = commands.words(assignment.reference);
  const source = assignment.submission.provide?.tree ?? new Map();
  const reference = new Program(
    { ...recipe, source, run: throughWrapper(run, programs) },
    { ...context, fingerprint: digest(context.fingerprint, "reference") },
  );
  const [start = ""] = run;
  const exists = programs.has(start) || existsSync(start) || source.has(start.replace(/^\.\//, ""));
  return {
    commands,
    reference,
    notFound: exists ? undefined : start,
    close: () => Promise.all([plain.close(), reference.close()]),
  };
}

/** The path may be all of `text`, or stand within it: as an option's value, in a list or in a shell line. */
function namesFileElsewhere(text: string, { dir }: Assignment): boolean {
  return [text, ...text.split(/[\s=:;'"<>|()]+/)]
    .filter((path) => /^\/./.test(path) && !/^\/(usr|bin|dev)\//.test(path))
    .some((path) => !isInside(resolve(path), dir) && existsSync(path));
}

/** A command may read any file of the assignment, unless it is one of Goldleaf's own and names none. */
function contentsOf(assignment: Assignment, { installed }: Machine, skipped: string[]) {
  const commands = instructorCommands(assignment);
  if (commands.every((command) => isSelfContained(command, installed))) return [];
  return assignmentFiles(assignment, skipped).map((path) =>
    statSync(path).size > 4 * MiB ? stampOf(path) : [path, digest(readFileSync(path))],
  );
}
