// The shell line that repeats a failure on the student's own machine.

import { posix } from "node:path";
import { withArguments } from "#build";
import { isStream } from "#compare";
import { holdsSecrets, holdsSolution } from "#disclosure";
import type { Instrument } from "#instruments";
import { withCompilerOptions } from "#instruments";
import type { Assignment, CheckResult, Group, ProvidedFiles, Repeat, Trial } from "#model";
import { joinWords, quote } from "./quoting.ts";
import type { ReproduceTarget, Steps, SubmittedFiles } from "./target.ts";

/** All that a `Try it` command needs to know in order to make one program ready to run. */
export interface ReproduceContext {
  assignment: Assignment;
  target: ReproduceTarget;
  submitted?: SubmittedFiles;
  /** The shell steps that repeat the repairs which were made to the submission. */
  repairs: string[];
  /** Files that were added to the submission so that it could be run. */
  added?: ProvidedFiles;
  env: Record<string, string>;
  build?: string;
  /** The build fails, but only after it has made the program. */
  buildFailed: boolean;
  run: string[];
}

interface Work {
  group?: Pick<Group, "hidden"> & { provide?: ProvidedFiles };
  /** The group's files hold hidden tests. */
  isSecret?: boolean;
  /** These steps come first, in the student's own folder. */
  before?: Steps;
  /** The steps change files, so they run in a copy of the student's folder. */
  needsCopy?: boolean;
  rebuild?(line: string): string;
  steps: string[];
}

function lineFor(
  context: ReproduceContext,
  { group, isSecret, before, needsCopy, rebuild, steps }: Work,
): Repeat {
  const { assignment, target, submitted, repairs } = context;
  const [common, own, added] = [assignment.submission.provide, group?.provide, context.added].map(
    (folder, isOwn) =>
      folder
        ? target.provide(
            folder,
            (isOwn === 1 && (isSecret || holdsSecrets(group))) || holdsSolution(folder, assignment),
          )
        : { steps: [] },
  );
  if (common === undefined || own === undefined) return {};
  const { prebuild } = assignment.submission;
  const { steps: enter, copied } = target.enter(submitted);
  const work = [
    ...repairs,
    ...(added?.steps ?? []),
    ...common.steps,
    ...(prebuild ? [asStep(prebuild, context)] : []),
    ...buildStep(context, rebuild),
    ...own.steps,
    ...steps,
  ];
  const isInCopy =
    needsCopy ||
    rebuild ||
    context.added ||
    repairs.length + common.steps.length + own.steps.length > 0;
  const copy = ["t=$(mktemp -d)", ...(copied ? [`cp -Rp ${quote(copied)} "$t"`] : []), 'cd "$t"'];
  const all = [...enter, ...(before?.steps ?? []), ...(isInCopy ? copy : []), ...work].join(" && ");
  const downloads = [before, added, common, own].flatMap((part) => part?.downloads ?? []);
  return {
    // In a subshell, so that the student's own shell stays where it is.
    command: isInCopy || enter.length > 0 ? `(${all})` : all,
    downloads: downloads.length > 0 ? downloads : undefined,
  };
}

export const repeatBuild = (context: ReproduceContext): Repeat =>
  lineFor({ ...context, buildFailed: false }, { steps: [] });

/** For a `command`, or a group's unit tests. */
export function repeatLine(
  line: string,
  group: Group,
  isSecret: boolean,
  context: ReproduceContext,
): Repeat {
  const folder = line.includes("{results}/") ? ["mkdir -p .results"] : [];
  const filled = line.trim().replaceAll("{results}", ".results");
  const steps = [...folder, `${asStep(filled, context)} < /dev/null`];
  return lineFor(context, { group, isSecret, steps, needsCopy: filled !== line.trim() });
}

/** For one unit test of a framework that is known by name. */
export function repeatTest(
  { line, provide, isSecret, skipsBuild }: NonNullable<CheckResult["repeat"]>,
  { hidden }: Group,
  context: ReproduceContext,
): Repeat {
  const steps = [`${asStep(line, context)} < /dev/null`];
  return lineFor(skipsBuild ? { ...context, build: undefined } : context, {
    group: { hidden, provide },
    isSecret,
    steps,
    needsCopy: true,
  });
}

/** `watcher` is the instrument that failed the run, if its output was right. */
export function repeatRun(
  { testCase, verdict, outcome, group }: Trial,
  context: ReproduceContext,
  watcher?: Instrument["tryIt"],
): Repeat {
  // A dialogue is repeated by feeding in what the judge said.
  const fed = outcome.dialogue ? outcome.dialogue.told : testCase.input.stdin;
  const input = fed && { ...testCase.input, stdin: fed };
  if (input === undefined) return {};
  const written = [...testCase.expected.keys()].filter((name) => !isStream(outcome, name));
  const line = testCase.own?.run;
  // A case's files lie in the working folder, as when it was graded, since a program may open them by name.
  const needsCopy = line !== undefined || written.length > 0 || input.files.size > 0;
  const laid = context.target.input(input, needsCopy);
  if (laid === undefined) return {};
  const isLaidInCopy = laid.dir === ".";
  const before = isLaidInCopy ? { ...laid, steps: [] } : laid;

  const { args } = input;
  const words = [...(watcher?.run(!group.allowsLeaks) ?? []), ...context.run, ...args];
  const start =
    line === undefined
      ? assignments(context) + joinWords(words)
      : inShell(withArguments(line.trim(), args), context);
  const stdin = input.stdin.length > 0 ? quote(posix.join(laid.dir, "stdin")) : "/dev/null";
  const { output = "stdout", cause } = verdict;
  const steps = [
    ...(written.length > 0 ? [`rm -f ${joinWords(written)}`] : []),
    ...(isLaidInCopy
      ? laid.steps
      : input.files.size > 0
        ? [`cp -R ${quote(`${laid.dir}/.`)} .`]
        : []),
    // The input stays open and the output is a pipe, so a reply that is not flushed comes late.
    cause?.kind === "deadlock" ? `(cat ${stdin}; sleep 3) | ${start} | cat` : `${start} < ${stdin}`,
    ...(isStream(outcome, output) ? [] : [`cat ${quote(output)}`]),
  ];
  const options =
    context.build && watcher?.options(context.build, context.submitted?.files ?? new Map());
  const rebuild = options ? (build: string) => withCompilerOptions(build, options) : undefined;
  return lineFor(context, { group, before, needsCopy, rebuild, steps });
}

const assignments = ({ env }: ReproduceContext) =>
  Object.entries(env)
    .map(([name, value]) => `${name}=${quote(value)}${name === "PATH" ? ':"$PATH"' : ""} `)
    .join("");

/** A line of the instructor's, as one step of a line that is joined by `&&`. */
function asStep(line: string, context: ReproduceContext): string {
  // zsh reads a variable, a bracket, a `!` or a leading `=` in its own way, and stops at a pattern
  // that fits no file. So those are left to sh.
  const needsSh = /[;|#\n<![]|\$[\w{]|\s=|\b(cd|exit)\b|\b(rm|find)\b.*[*?]/;
  if (assignments(context) === "" && !needsSh.test(line)) return line;
  return inShell(line, context);
}

function inShell(line: string, context: ReproduceContext): string {
  const escaped = line.replaceAll("\\", "\\\\").replaceAll("\n", "\\n");
  const script = line.includes("\n") ? `"$(printf %b ${quote(escaped)})"` : quote(line);
  return `${assignments(context)}sh -c ${script}`;
}

function buildStep(context: ReproduceContext, rebuild = (line: string) => line): string[] {
  const { build, buildFailed } = context;
  if (build === undefined) return [];
  const line = rebuild(asStep(build.trim(), context));
  return [buildFailed ? `(${line}; true)` : line];
}
