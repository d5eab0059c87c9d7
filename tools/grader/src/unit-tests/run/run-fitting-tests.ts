// Makes a test that cannot compile or import with the student's code fail on its own. It is cut out of
// its file, and the rest of the file runs.

import { posix } from "node:path";
import { fileEntry, filesOf, groupBy, type Tree, textOf } from "@goldleaf/base";
import type { Program } from "#build";
import { frameIn, languageOf, namesIn, ownPath, readUnparsed } from "#languages";
import { cutMisfits, type Misfit } from "../cut/cut-misfits.ts";
import { encodingOf } from "../cut/encoding.ts";
import { TestFile } from "../cut/test-file.ts";
import type { UnitTest } from "../frameworks/events.ts";
import type { ProjectFiles } from "../frameworks/framework.ts";
import { hasPassed, type TestOutcome, type TestOutcomes } from "../judge/outcome.ts";
import { type OpenSuite, openSuite } from "./open-suite.ts";
import { runOnSolution } from "./run-on-solution.ts";
import { runSuite } from "./run-suite.ts";
import { type TestSetup, withTests } from "./setup.ts";

/** A compiler may report only some of the errors at a time, and Python reports only the first. */
const maxRebuilds = 3;
/** A round costs much less where nothing is compiled. */
const maxReloads = 30;

export interface FittedRun {
  outcomes: TestOutcomes;
  /** The tests that ran only after others had been cut out of their files. */
  rescued: Set<UnitTest>;
  /** The group, with those files as they were cut. */
  cutSetup: TestSetup;
}

export async function runFittingTests(
  tests: UnitTest[],
  program: Program,
  setup: TestSetup,
): Promise<FittedRun> {
  const { whole, outcomes, rescued, cutSetup } = await runWithCuts(tests, program, setup);
  for (const test of await brokenByCut([...rescued], cutSetup)) {
    outcomes.set(test, whole.get(test) as TestOutcome);
    rescued.delete(test);
  }
  return { outcomes, rescued, cutSetup };
}

/**
 * Runs the tests with cuts, without checking the cuts on the solution. `whole` has the outcomes before
 * any cut. With `isRepeat`, the cache is bypassed.
 */
export async function runWithCuts(
  tests: UnitTest[],
  program: Program,
  setup: TestSetup,
  { isRepeat, wantsVerdictsOnly }: { isRepeat?: boolean; wantsVerdictsOnly?: boolean } = {},
): Promise<FittedRun & { whole: TestOutcomes }> {
  async function opened(files: TestSetup): Promise<OpenSuite> {
    const suite = await openSuite(program, files);
    return {
      ...suite,
      wantsVerdictsOnly,
      run: (command, count) => suite.run(command, count, isRepeat),
    };
  }
  let open = await opened(setup);
  const whole = await runSuite(tests, open);
  const outcomes = new Map(whole);
  const rescued = new Set<UnitTest>();
  let cutSetup = setup;
  let stuck = tests.filter((test) => isMisfit(whole.get(test)));
  const maxRounds = setup.framework.compiles ? maxRebuilds : maxReloads;
  for (let round = 0; round < maxRounds && stuck.length > 0; round++) {
    const { files, kept, cut } = await cutFilesOf(stuck, outcomes, open);
    for (const [test, outcome] of cut) outcomes.set(test, outcome);
    if (kept.length === 0) break;
    cutSetup = withTests(cutSetup, new Map([...cutSetup.tests, ...files]));
    open = await opened(cutSetup);
    const again = await runSuite(kept, open);
    for (const [test, outcome] of again) {
      // A test that is no longer reported was inherited from one that was cut.
      if (outcome.isUnreported) continue;
      outcomes.set(test, outcome);
      if (!isMisfit(outcome)) rescued.add(test);
    }
    stuck = kept.filter((test) => isMisfit(again.get(test)));
  }
  return { whole, outcomes, rescued, cutSetup };
}

const isMisfit = ({ unbuilt, failure, during }: TestOutcome = {}) =>
  unbuilt !== undefined ||
  (during === "loading" && failure !== undefined && failure.kind !== "exit");

/**
 * Cuts the misfits out of the files of the `stuck` tests. It returns the new text of each file that still
 * has a test, the tests that are `kept`, and the outcomes of those that are `cut`.
 */
async function cutFilesOf(stuck: UnitTest[], outcomes: TestOutcomes, open: OpenSuite) {
  const [files, kept, cut]: [Tree, UnitTest[], TestOutcomes] = [new Map(), [], new Map()];
  const texts = filesOf(open.project.tree);
  for (const [path, tests] of groupBy(stuck, ({ file }) => file)) {
    const failed = outcomes.get(tests[0] as UnitTest) as TestOutcome;
    const misfits = misfitsIn(path, failed, open);
    const bytes = texts.get(path) ?? Buffer.alloc(0);
    const encoding = encodingOf(bytes);
    const file = misfits.length > 0 && (await TestFile.parse(path, bytes.toString(encoding)));
    const result = file && cutMisfits(file, misfits);
    if (!result) continue;
    const modules = modulesLeft(failed, open.project);
    const helpers = helperNames(path, open.project);
    // A test in C++ does not name the files that it uses.
    const mayUseAny = (test: UnitTest, names: string[]) =>
      names.length > 0 &&
      (!languageOf(path)?.importsByStem || result.mayUse(test, [...names, ...helpers]));
    for (const test of tests) {
      const misfit = result.misfitOf(test);
      if (misfit) cut.set(test, misfit.outcome);
      else if (modules && !mayUseAny(test, modules)) cut.set(test, failed);
      else kept.push(test);
    }
    if (tests.some((test) => !cut.has(test)))
      files.set(path, fileEntry(Buffer.from(result.code, encoding)));
  }
  return { files, kept, cut };
}

/** The provided modules and the fixtures through which the tests of a file may reach the student's code. */
function helperNames(file: string, { tree, own }: ProjectFiles): string[] {
  const provided = [...filesOf(tree).keys()].filter((path) => languageOf(path) && !own.has(path));
  return provided.flatMap((path) => [
    ...(path === file ? [] : [posix.parse(path).name]),
    ...namesIn(textOf(tree, path), /^\s*@(?:pytest\.)?fixture\b.*\s+(?:async )?def (\w+)/gm),
  ]);
}

/** Finds the file's misfits, each with the outcome to give the tests that are cut because of it. */
function misfitsIn(
  path: string,
  outcome: TestOutcome,
  { suite }: OpenSuite,
): (Misfit & { outcome: TestOutcome })[] {
  const { failure } = outcome;
  if (failure === undefined)
    return (suite.errorsIn?.(path) ?? []).map(({ line, log }) => ({
      line,
      outcome: { unbuilt: log },
    }));
  // The outermost of the file's frames is the statement that was being run as the file was loaded.
  const line = failure.stack.findLast(({ file }) => ownPath(file) === path)?.line;
  return line === undefined ? [] : [{ line, outcome }];
}

/**
 * If one of the student's files is absent or wholly broken, this returns the names of their other
 * modules. A test that uses none of them would pass without any student code, as a test that only
 * checks an import does.
 */
function modulesLeft(
  { unbuilt = "", failure }: TestOutcome,
  { tree, own, expected }: ProjectFiles,
) {
  const sources = (paths: string[]) => paths.filter((path) => languageOf(path) !== undefined);
  const stack = failure?.stack.filter((frame) => frame.function === undefined) ?? [];
  const broken = [...stack, ...readUnparsed(unbuilt).map((file) => ({ file, line: 1 }))].flatMap(
    ({ file, line }) => frameIn(own, file, line)?.file ?? [],
  );
  if (broken.length === 0 && sources(expected).every((path) => tree.has(path))) return undefined;
  return sources([...own.keys()])
    .filter((path) => !broken.includes(path))
    .map((path) => posix.parse(path).name);
}

/** Finds the tests that the solution fails once their file is cut, such as one that relies on a cut test. */
async function brokenByCut(rescued: UnitTest[], cutSetup: TestSetup): Promise<UnitTest[]> {
  const outcomes = rescued.length > 0 ? await runOnSolution(rescued, cutSetup) : undefined;
  return outcomes ? rescued.filter((test) => !hasPassed(test, outcomes.get(test))) : [];
}
