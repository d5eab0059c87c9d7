// Prepares the instructor's own commands, which run separately from students' code.
import { randomUUID } from "node:crypto";
import { digest } from "@goldleaf/base";
import { hasSucceeded, type Machine, type Outcome, withoutEntries } from "@goldleaf/sandbox";
import { join as joinWords } from "shlex";
import { instructorCommands, instructorWords, isSelfContained } from "#assignment";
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

export async function prepareInstructorPrograms(
  assignment: Assignment,
  machine: Machine,
): Promise<InstructorPrograms> {
  const { trusted: sandbox, installed, assignmentDir = assignment.dir } = machine;
  const words = instructorWords(assignment).map((word) =>
    word.replaceAll("{assignment}", () => assignmentDir),
  );
  const programs = await sandbox.findPrograms(words, wrappedNames);
  const starters = [...installed].map(([name, argv]) => [name, `exec ${joinWords(argv)} "$@"`]);
  const { nodeModules } = machine;
  const ofNpm = nodeModules && { NODE_PATH: nodeModules, PATH: `${nodeModules}/.bin` };
  const recipe: Recipe = {
    source: new Map(),
    run: [],
    scripts: { ...wrappersFor(programs), ...Object.fromEntries(starters) },
    limitsFor: (own) => referenceLimits({ ...assignment.limits, ...own }),
    envFor: (limits) => ({ ...languageEnv(limits), ...ofNpm, ...assignment.env }),
    isCacheable: hasSucceeded,
  };

  // The instructor's programs can read any file on this machine, so in general a cached answer may be
  // out of date.
  const isKept =
    machine.cache.isEnabled &&
    (machine.isUnchanging ||
      instructorCommands(assignment).every((command) => isSelfContained(command, installed)));
  const context = isKept
    ? { sandbox, cache: machine.cache, fingerprint: sandbox.fingerprint(programs) }
    : { sandbox, cache: withoutEntries(machine.cache), fingerprint: randomUUID() };

  const isCacheable = (outcome: Outcome) => hasSucceeded(outcome) || hasGivenVerdict(outcome);
  const plain = new Program({ ...recipe, isCacheable }, context);
  const commands = new InstructorCommands(assignment, machine, plain);
  if (assignment.reference === undefined) return { commands, close: () => plain.close() };

  const run = commands.words(assignment.reference);
  const source = assignment.submission.provide?.tree ?? new Map();
  const reference = new Program(
    { ...recipe, source, run: throughWrapper(run, programs) },
    { ...context, fingerprint: digest(context.fingerprint, "reference") },
  );
  const [start = ""] = run;
  const isOurs = [...installed.values()].some(([program]) => program === start);
  const exists = isOurs || programs.has(start) || source.has(start.replace(/^\.\//, ""));
  return {
    commands,
    reference,
    notFound: exists ? undefined : start,
    close: () => Promise.all([plain.close(), reference.close()]),
  };
}
