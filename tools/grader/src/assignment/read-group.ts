import type { Assignment, Comparison, Group } from "#model";
import type { Folders } from "./folders.ts";
import { idleKeys } from "./idle-keys.ts";
import type { Mistakes } from "./mistakes.ts";
import { comparisonKeys, type GroupConfig, marginsOf, usualMode } from "./schema.ts";
import type { KindKeys, Vocabulary } from "./vocabulary.ts";
import type { KeyPath } from "./yaml-file.ts";

export interface GroupReader {
  assignment: Omit<Assignment, "groups" | "folders">;
  /** The assignment's own `compare`. */
  mode?: string;
  vocabulary: Vocabulary;
  folders: Folders;
  mistakes: Mistakes;
  adoptLooseInputs: boolean;
}

/** Returns undefined if the group's kind is unclear. `at` is its place in assignment.yaml. */
export function readGroup(keys: GroupConfig, at: KeyPath, reader: GroupReader): Group | undefined {
  const { assignment, vocabulary, folders } = reader;
  const kind = kindOf(keys, at, reader);
  if (kind === undefined) return undefined;

  const { name, points, bonus, hidden, hint, weights, allOrNothing, limits = {} } = keys;
  const { checker, interact } = keys;
  const ofKind = kind.needs(keys);
  const { args } = assignment;
  const cases = folders.readCases([...at, "cases"], ofKind.cases, args, reader.adoptLooseInputs);
  const commands = {
    ...ofKind.commands,
    ...(checker && { checker }),
    ...(interact && { interact }),
    ...Object.fromEntries(
      cases.cases.flatMap(({ name, own: { checker, interact } = {} }) =>
        checker || interact ? [[`the judge of ${name}`, (checker ?? interact) as string]] : [],
      ),
    ),
  };
  const needs = { ...ofKind, commands };
  const own = Object.entries(needs.privateFolders ?? {}).map(([key, dir]) => [
    key,
    folders.read([...at, key], dir, "private"),
  ]);
  const group: Group = {
    source: { kind: kind.key, keys, needs, folders: Object.fromEntries(own), ...cases },
    comparison: comparisonOf(keys, reader.mode),
    instruments: vocabulary.instruments.map(({ key }) => key).filter((key) => keys[key] === true),
    allowsLeaks: keys.leaks === false,
    name,
    points,
    bonus,
    hidden,
    hint,
    weights,
    allOrNothing,
    provide: folders.read([...at, "provide"], keys.provide, hidden ? "private" : "public"),
    limits,
  };
  checkKeys(group, kind, at, reader);
  checkNeeds(group, at, reader);
  return group;
}

function comparisonOf(keys: GroupConfig, modeForAll: string | undefined): Comparison {
  const {
    compare,
    ignoreCase,
    only,
    outputs,
    tolerance,
    anyOrder,
    last,
    exitCode,
    checker,
    interact,
  } = keys;
  return {
    mode: compare ?? modeForAll ?? usualMode,
    isModeWritten: (compare ?? modeForAll) !== undefined,
    tolerance: marginsOf(tolerance),
    ignoreCase,
    only,
    outputs,
    anyOrder,
    last,
    exitCode,
    checker,
    interact,
  };
}

function kindOf(keys: GroupConfig, at: KeyPath, { vocabulary, mistakes }: GroupReader) {
  const named = vocabulary.kinds.filter(({ key }) => keys[key] !== undefined);
  // One kind may use another's key as one of its own.
  const kinds = named.filter(
    (kind) => !named.some((other) => other !== kind && kind.key in other.keys),
  );
  if (kinds.length === 1) return kinds[0];
  const all = vocabulary.kinds.map(({ key }) => key);
  const problem = `the group needs exactly one of ${all.map((key) => `"${key}"`).join(", ")}`;
  return mistakes.add(at, problem, kinds.length === 0 ? all.map((key) => [...at, key]) : []);
}

function checkKeys(group: Group, kind: KindKeys, at: KeyPath, reader: GroupReader): void {
  const { source, comparison, instruments, points } = group;
  const { vocabulary, mistakes } = reader;
  const ofOtherKinds = vocabulary.kinds
    .flatMap(({ keys }) => Object.keys(keys))
    .filter((key) => !(key in kind.keys));
  const forRuns = [...Object.keys(comparisonKeys), ...vocabulary.instruments.map(({ key }) => key)];
  const isOfInstrument = (key: string) => key === "leaks" || !(key in comparisonKeys);
  const unfit = forRuns.filter(
    (key) => !source.needs.run && !(source.needs.isWatchable && isOfInstrument(key)),
  );
  for (const key of new Set([...ofOtherKinds, ...unfit])) {
    if ((source.keys[key] ?? false) === false) continue;
    mistakes.add([...at, key], `"${key}" does not apply to a group with "${kind.key}"`);
  }
  for (const [key, problem] of idleKeys(source.keys, comparison.mode, vocabulary))
    mistakes.add([...at, key], problem);
  // A program that does nothing has no memory error, so this must not earn points.
  if (comparison.outputs?.length === 0 && (points > 0 || instruments.length === 0)) {
    const problem =
      '"outputs" may be empty only in a group of 0 points with "memcheck" or "sanitize"';
    mistakes.add([...at, "outputs"], problem);
  }
  for (const [key, problem] of kind.mistakes(source.keys)) {
    mistakes.add([...at, key], problem, [[...at, key]]);
  }
}

function checkNeeds({ source, instruments }: Group, at: KeyPath, reader: GroupReader): void {
  const { assignment, vocabulary, mistakes } = reader;
  const { reference, submission, dir } = assignment;
  const solution = assignment.solution ?? assignment.awaitedSolution;
  const { kind, needs } = source;
  const runKey = ["submission", "run"];
  const withLine = source.cases.filter(({ own }) => own?.run !== undefined);
  for (const { name, own } of withLine) {
    mistakes.checkSandboxText([...at, kind], own?.run);
    if (reference !== undefined)
      mistakes.add(
        [...at, kind],
        `the case ${name} has its own "run", which cannot be used with "reference"; use a solution instead`,
      );
    if (instruments.length > 0)
      mistakes.add(
        [...at, kind],
        `the case ${name} has its own "run", so "${instruments[0]}" would check the shell; put it in another group`,
      );
  }
  const isAllRun = withLine.length > 0 && withLine.length === source.cases.length;
  if (needs.run && submission.run === undefined && !isAllRun && !needs.borrowedCases) {
    mistakes.add([...at, kind], `"${kind}" needs submission.run, which starts the program`, [
      runKey,
      ["language"],
    ]);
  }
  if (needs.reference && reference === undefined && solution === undefined) {
    const problem = `"${kind}" needs a solution or a reference, to give the right answers`;
    mistakes.add([...at, kind], problem, [["reference"], ["solution"]]);
  }
  if (needs.solution && solution === undefined) {
    mistakes.add(
      [...at, kind],
      `"${kind}" needs a solution, which Goldleaf runs to find the tests`,
      [["solution"]],
    );
  }
  for (const [key, command] of Object.entries(needs.commands ?? {})) {
    mistakes.checkInstructorCommand([...at, key], command, dir);
  }
  for (const [key, line] of Object.entries(needs.shellLines ?? {})) {
    mistakes.checkSandboxText([...at, key], line);
  }
  for (const { key, tool } of vocabulary.instruments) {
    if (!instruments.includes(key) || !needs.run || submission.program !== undefined) continue;
    const wanted = "submission.run must start the student's own program, such as ./main";
    mistakes.add([...at, key], `${tool} would check another program; ${wanted}`, [runKey]);
  }
}
