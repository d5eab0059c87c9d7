// Makes a group's decoys. A change counts as a decoy only if it makes the solution fail at the assertion
// that was changed.

import { filesOf, GraderError, reasonOf, type Tree } from "@goldleaf/base";
import type { Program } from "#build";
import { frameIn } from "#languages";
import type { Frame } from "#model";
import type { UnitTest } from "../frameworks/events.ts";
import type { TestOutcome, TestOutcomes } from "../judge/outcome.ts";
import { openSuite } from "../run/open-suite.ts";
import { patchBetween } from "../run/patched-build.ts";
import { runSuite } from "../run/run-suite.ts";
import { givenFiles, likelyTestFiles, type TestSetup, withTests } from "../run/setup.ts";
import { type Change, changedFiles, linesOf } from "./decoy.ts";
import { findChanges } from "./find-changes.ts";

export interface Decoys {
  /** The tests that are run, in this order, in both the real run and the decoy run. */
  tests: UnitTest[];
  /** The group with its real tests. */
  real: TestSetup;
  /** For each test that has a decoy, the changes that make it one. */
  changesOf: Map<UnitTest, Change[]>;
  /** The group as every submission gets it in the decoy run, and the changes that were made to it. */
  setup: TestSetup;
  changes: Change[];
}

/** If the solution still passes a changed test, another change is tried, up to this many in all. */
const maxRounds = 3;

export async function makeDecoys(tests: UnitTest[], real: TestSetup): Promise<Decoys> {
  const given = givenFiles(real);
  const solution = real.context.solution as Program;
  let options = await optionsOf(real);
  let best: Decoys = { tests, real, changesOf: new Map(), setup: real, changes: [] };
  for (let round = 0; round < maxRounds && options.length > 0; round++) {
    const changes = firstOfEach(options);
    const setup = withChanges(real, changes);
    const outcomes = await outcomesOfSolution(tests, solution, setup);
    const changesOf = blamedChanges(outcomes, changes, given);
    if (changesOf.size > best.changesOf.size) best = { tests, real, changesOf, setup, changes };
    if (changesOf.size === tests.length) break;
    const isAtFault = faultyAmong(
      changes,
      new Set([...changesOf.values()].flat()),
      outcomes,
      given,
    );
    const hasOtherWay = options.some(([first, second]) => second && isAtFault(first as Change));
    // A change that breaks its whole file or suite hides the effect of the other changes there, even if
    // it has no alternative.
    const hidesOthers = [...outcomes.values()].some(({ unbuilt, during }) => unbuilt ?? during);
    if (!hasOtherWay && !hidesOthers) break;
    options = options
      .map((own) => (isAtFault(own[0] as Change) ? own.slice(1) : own))
      .filter((own) => own.length > 0);
  }
  if (best.changesOf.size === 0) return best;
  const [before, after] = [await openSuite(solution, real), await openSuite(solution, best.setup)];
  const patch = await patchBetween(before.suite, after.suite);
  return { ...best, setup: { ...best.setup, original: { setup: real, patch } } };
}

/**
 * Starts the first build that `makeDecoys` will need, so that it can run while the tests are still
 * being found.
 */
export async function buildFirstDecoys(real: TestSetup): Promise<void> {
  const { framework, context, stamp } = real;
  const options = stamp !== undefined && framework.compiles ? await optionsOf(real) : [];
  if (options.length > 0)
    await openSuite(context.solution as Program, withChanges(real, firstOfEach(options)));
}

const firstOfEach = (options: Change[][]) => options.map(([change]) => change as Change);

const known = new WeakMap<Tree, Promise<Change[][]>>();

/** If a test file cannot be analyzed, the group loses its decoys but is still graded. */
function optionsOf(real: TestSetup): Promise<Change[][]> {
  const { tests, group, context } = real;
  const solution = filesOf(context.assignment.solution?.tree ?? new Map());
  const finding =
    known.get(tests) ??
    findChanges(filesOf(givenFiles(real)), likelyTestFiles(real), solution).catch((error) => {
      context.warn(
        `group ${group.name} has no decoys, because Goldleaf could not read its tests: ${reasonOf(error)}`,
      );
      return [];
    });
  known.set(tests, finding);
  return finding;
}

export const withChanges = (real: TestSetup, changes: Change[]): TestSetup =>
  withTests(real, new Map([...real.tests, ...changedFiles(givenFiles(real), changes)]));

/**
 * For each test that the solution failed, finds the changes at whose assertions it failed. A test that
 * gives part credit has none.
 */
export function blamedChanges(outcomes: TestOutcomes, changes: Change[], given: Tree) {
  const blamed = new Map<UnitTest, Change[]>();
  for (const [test, { failure, score, during }] of outcomes) {
    if (failure?.kind !== "assertion" || score !== undefined || during === "loading") continue;
    const frames = failure.stack.flatMap(({ file, line }) => frameIn(given, file, line) ?? []);
    const own = changes.filter((change) => frames.some((frame) => failsAt(change, frame)));
    if (own.length > 0) blamed.set(test, own);
  }
  return blamed;
}

const failsAt = (change: Change, { file, line }: Frame) =>
  change.failsAt.some(({ path, first, last }) => path === file && first <= line && line <= last);

/** A change may break the framework itself, which must not stop the grading. */
async function outcomesOfSolution(
  tests: UnitTest[],
  solution: Program,
  decoy: TestSetup,
): Promise<TestOutcomes> {
  try {
    return await runSuite(tests, await openSuite(solution, decoy));
  } catch (error) {
    if (error instanceof GraderError) return new Map();
    throw error;
  }
}

/**
 * Returns a function that says whether a change should be given up. If the errors of a file that did not
 * compile or load name some changes, only those are at fault. Otherwise, every change that is not `kept`
 * is.
 */
function faultyAmong(changes: Change[], kept: Set<Change>, outcomes: TestOutcomes, given: Tree) {
  const files = filesOf(given);
  const places = [...new Set([...outcomes.values()].flatMap(placesOfErrors))].flatMap((place) => {
    const [, file = "", line] = /^(.*):(\d+)$/.exec(place) ?? [];
    return frameIn(given, file, Number(line)) ?? [];
  });
  const isNamed = (change: Change) =>
    places.some(
      (place) =>
        failsAt(change, place) ||
        change.edits.some(
          (edit) =>
            edit.path === place.file &&
            linesOf({ path: edit.path, text: `${files.get(edit.path)}` }, edit).first ===
              place.line,
        ),
    );
  const named = new Set(changes.filter(isNamed));
  return (change: Change) => (named.size > 0 ? named.has(change) : !kept.has(change));
}

function placesOfErrors({ unbuilt, failure, during }: TestOutcome): string[] {
  if (during === "loading") return failure?.stack.map(({ file, line }) => `${file}:${line}`) ?? [];
  return unbuilt?.match(/[^\s:]+:\d+/g) ?? [];
}
