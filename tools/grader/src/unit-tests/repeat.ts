// Writes the command with which a student can repeat one failed test, and gathers the files that it
// needs.

import { partOf, type Tree } from "@goldleaf/base";
import { join as joinWords } from "shlex";
import type { TestSecrecy } from "#disclosure";
import type { Instrument } from "#instruments";
import type { CheckResult, ProvidedFiles } from "#model";
import type { TestFailure, UnitTest } from "./frameworks/events.ts";
import type { LaidOutFiles } from "./run/project.ts";
import type { TestSetup } from "./run/setup.ts";

/** Undefined for a shell line, which is repeated as a whole. */
export function repeatOf(
  test: UnitTest,
  project: LaidOutFiles,
  setup: TestSetup,
  secrecy: TestSecrecy,
  instrument?: Instrument,
  failure?: TestFailure,
): CheckResult["repeat"] {
  const { framework, tests } = setup;
  if (framework.tryIt === undefined) return undefined;
  const isPublic = secrecy.isHandedOut(test);
  const isGiven = (path: string) => !isPublic || !secrecy.isWithheld(path);
  const files = { ...project, tree: partOf(project.tree, isGiven) };
  const removal = project.removed.length > 0 ? `rm -f -- ${joinWords(project.removed)} && ` : "";
  return {
    line: removal + standInsFor(failure, project) + framework.tryIt(test, files, instrument?.tryIt),
    provide: folderOf(setup, isPublic, () => partOf(tests, isGiven)),
    isSecret: !isPublic,
    skipsBuild: framework.compiles,
  };
}

/**
 * In grading, a test file may import a function that the student has not written yet. To allow the same,
 * the command adds a placeholder for each such function to its copy of the student's file.
 */
const standInsFor = (failure: TestFailure | undefined, { tree }: LaidOutFiles) =>
  (failure?.unwritten ?? [])
    .filter(({ file, name }) => tree.has(file) && /^\w+$/.test(name))
    .map(
      ({ file, name }) =>
        `printf '\\ndef %s(*_, **__): raise NotImplementedError\\n' ${name} >> ${joinWords([file])} && `,
    )
    .join("");

/** A whole class gets the same folder, so that the script which writes it is made once. */
const folders = [false, true].map(() => new WeakMap<TestSetup, ProvidedFiles>());

function folderOf(setup: TestSetup, isPublic: boolean, filesOfTests: () => Tree): ProvidedFiles {
  const known = folders[Number(isPublic)] as WeakMap<TestSetup, ProvidedFiles>;
  if (!known.has(setup)) {
    const { provide } = setup.group;
    const tree = new Map([...setup.settings, ...filesOfTests()]);
    const isAsWritten =
      tree.size === provide?.tree.size &&
      [...tree].every(([path, entry]) => provide.tree.get(path) === entry);
    known.set(setup, isAsWritten ? provide : { tree });
  }
  return known.get(setup) as ProvidedFiles;
}
