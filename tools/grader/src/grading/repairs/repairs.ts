// Lists the repairs that may be tried on a submission, in order. Each applies only where the student's
// intent is unambiguous.

import { posix } from "node:path";
import { cut, fileEntry } from "@goldleaf/base";
import { straySources } from "#intake";
import { languageOf } from "#languages";
import type { Assignment, Note } from "#model";
import { type Adaptation, adaptations, commandChooser } from "#projects";
import type { GradedRun } from "../graded-run.ts";
import { absentFiles } from "./candidates.ts";
import type { Attempt, Form } from "./form.ts";
import { isRiskyInPlace, moveFiles, useInPlace } from "./rename.ts";
import { type RepairTools, studentProject } from "./student-project.ts";
import {
  hasCrashed,
  hasNotStarted,
  hasTroubleStarting,
  isNeeded,
  outputOf,
  scoresNothing,
} from "./symptoms.ts";

/** A repair returns undefined if it does not apply. */
export type Repair = (before: Attempt, tools: RepairTools) => Promise<Form | undefined>;

const isStuck = (run: GradedRun) => scoresNothing(run) || hasTroubleStarting(run);

/** Each plan starts from the same attempt, and each of its repairs builds on those before it. */
export function repairPlans({ tree, run }: Attempt, assignment: Assignment): Repair[][] {
  // A missing file that nothing uses, such as a README, cannot be why a program does not start.
  const names = new Map(
    absentFiles(tree, assignment).flatMap(({ path, match }) =>
      match && ((languageOf(path) && isStuck(run)) || isNeeded(path, run, assignment))
        ? [[match, path] as const]
        : [],
    ),
  );
  const rest = [...adaptations.map(adapting), withoutStrays];
  const asItIs: Repair = async (before) => (hasNotStarted(before.run) ? before : undefined);
  if (names.size === 0) return [[asItIs, ...rest]];
  const moved: Repair = async (before) => moveFiles(before, names, assignment);
  const inPlace: Repair = async (before) => useInPlace(before, names, assignment);
  // Moving a file to another folder can break its relative paths, so it is first tried where it is.
  const changesFolder = [...names].some(([from, to]) => posix.dirname(from) !== posix.dirname(to));
  const mayStay = changesFolder && !isRiskyInPlace(tree, names, assignment);
  // A Java class is named after its file, so the file may compile only under its present name.
  const mustKeepName = [...names.keys()].some((path) => path.endsWith(".java"));
  const firsts = mayStay
    ? [inPlace, moved]
    : mustKeepName && !changesFolder
      ? [moved, inPlace]
      : [moved];
  // The guess at a name may be wrong, so the other repairs are also tried without it.
  return [...firsts, asItIs].map((first) => [first, ...rest]);
}

/** If `language` chose the solution's commands, the toolchain is asked which fit the student's files. */
export async function withOwnCommands(form: Form, tools: RepairTools): Promise<Form> {
  const { language, submission, groups } = tools.assignment;
  const choose = commandChooser(language);
  const isUsed = groups.some(({ source: { needs } }) => needs.run || needs.shellLines);
  const chosen = isUsed ? await choose?.(studentProject(form, tools)) : undefined;
  const isUsual = chosen?.build === submission.build && chosen?.run === submission.run;
  return { ...form, commands: isUsual ? undefined : chosen };
}

export function notesOnCommands({ commands }: Form): Note[] {
  const lines = [commands?.build, commands?.run].filter((line) => line !== undefined);
  const text = `The usual commands do not fit the layout of your files, so these were used: ${lines.map((line) => `\`${cut(line, 300)}\``).join(" and ")}`;
  return commands ? [{ text }] : [];
}

const adapting =
  (adaptation: Adaptation): Repair =>
  async (before, tools) => {
    const { run } = before;
    if (!isStuck(run) && !hasCrashed(run)) return undefined;
    const edit = await adaptation(studentProject(before, tools), outputOf(run));
    if (!edit?.files.size) return undefined;
    const tree = new Map(before.tree);
    for (const [path, bytes] of edit.files)
      tree.set(path, { ...tree.get(path), ...fileEntry(bytes) });
    return { ...before, tree, notes: [...before.notes, { text: edit.note }] };
  };

/** A scratch file or a backup can break the build of a correct program, or shadow a library. */
const withoutStrays: Repair = async (before, { assignment }) => {
  const { run, places } = before;
  const mayBeTheCause = scoresNothing(run) || hasNotStarted(run);
  const strays = mayBeTheCause ? straySources(before.tree, assignment, places) : [];
  if (strays.length === 0) return undefined;
  const tree = new Map([...before.tree].filter(([path]) => !strays.includes(path)));
  const them = strays.length > 1 ? "them" : "it";
  const text = `Graded without ${cut(strays.join(", "), 200)}, since your program does better without ${them}; leave ${them} out of your submission`;
  return { ...before, tree, notes: [...before.notes, { text }] };
};
