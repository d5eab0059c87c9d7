// Warns the student and staff about problems in the graded submission that could not be repaired with
// certainty.

import { posix } from "node:path";
import { cut, type Tree } from "@goldleaf/base";
import { resembles } from "#intake";
import { languageOf } from "#languages";
import type { Assignment, Note } from "#model";
import { type GradedRun, scoreOfRun } from "../graded-run.ts";
import { type Absent, absentFiles } from "./candidates.ts";
import { explainFailure } from "./causes.ts";
import { explainEnding, explainMissingReturn } from "./endings.ts";
import type { Attempt } from "./form.ts";
import { replacedFiles } from "./replaced-files.ts";
import {
  complainsOf,
  hasFailures,
  hasTroubleStarting,
  isNeeded,
  isUnbuilt,
  outputOf,
  visibleOutputOf,
} from "./symptoms.ts";
import { warningsAboutUnusedFiles } from "./unused-files.ts";

/** Notes that need attention. `given` holds the files as they came. */
export function warningsAbout(attempt: Attempt, given: Tree, assignment: Assignment): Note[] {
  const replaced = replacedFiles(attempt.tree, assignment).map((text) => ({ text }));
  const ofFailure = hasFailures(attempt.run)
    ? warningsAboutFailure(attempt, given, assignment)
    : [];
  return [...replaced, ...ofFailure].map((note) => ({ ...note, needsAttention: true }));
}

/** Reports only the first kind of problem that applies. */
function warningsAboutFailure(attempt: Attempt, given: Tree, assignment: Assignment): Note[] {
  const { tree, run } = attempt;
  const unresolved = unresolvedFiles(attempt, assignment);
  if (unresolved.length > 0) return unresolved;
  const kinds = [
    () => causesOf(tree, run, assignment),
    () => warningsAboutNames(attempt),
    () => explainEnding(run) ?? explainMissingReturn(run) ?? [],
    () => warningsAboutUnusedFiles(attempt, given, assignment),
  ];
  for (const kind of kinds) {
    const texts = [kind()].flat();
    if (texts.length > 0) return texts.map((text) => ({ text }));
  }
  return [];
}

function unresolvedFiles({ tree, run, places }: Attempt, assignment: Assignment): Note[] {
  const mayBeTheCause = (path: string) =>
    hasTroubleStarting(run) ? isNeeded(path, run, assignment) : complainsOf(outputOf(run), path);
  return absentFiles(tree, assignment)
    .filter(
      ({ path, candidates }) => candidates.length > 0 && !places?.has(path) && mayBeTheCause(path),
    )
    .map((absent) => ({ text: describeAbsent(absent), explains: absent.path }));
}

function describeAbsent({ path, candidates, match }: Absent): string {
  const names = cut(candidates.join(", "), 200);
  if (match) return `${path} is missing; if ${match} is meant to be it, submit it under that name`;
  return candidates.length > 1
    ? `${path} is missing, and more than one file could be it (${names}); give the right one that name`
    : `${path} is missing, and ${names} could be it or another missing file; give each file its right name`;
}

/**
 * Warns if a renamed file did not work. The new name may have broken the build, as when a Java class is
 * named after its file. And if a file was chosen only for its type and earns nothing, it may be the
 * wrong file.
 */
function warningsAboutNames({ renamed = new Map(), run }: Attempt): string[] {
  return [...renamed].flatMap(([from, to]) => {
    const [theirs, ours] = [from, to].map((path) => languageOf(path)?.title);
    if (theirs && theirs !== ours && isUnbuilt(run))
      return `${from} is written in ${theirs}, and does not compile as ${ours}, which this assignment asks for`;
    const [name, wanted] = [posix.basename(from), posix.basename(to)];
    const isUnsure = isUnbuilt(run)
      ? name !== wanted
      : scoreOfRun(run) === 0 && !resembles(name, wanted);
    return isUnsure
      ? `${to} is missing, and ${from} did not work in its place; submit your work as ${to}`
      : [];
  });
}

const hiddenCause =
  "A hidden check suggests that the program does not start; look at the letter case of file names, the files' encoding, what you import, and any `#!` or `package` line";

/**
 * If only a hidden check shows the cause, the message is a fixed text, because the real one could
 * reveal the hidden input.
 */
function causesOf(tree: Tree, run: GradedRun, assignment: Assignment): string[] {
  const causes = explainFailure(tree, visibleOutputOf(run), assignment);
  if (causes.length > 0) return causes;
  return explainFailure(tree, outputOf(run), assignment).length > 0 ? [hiddenCause] : [];
}
