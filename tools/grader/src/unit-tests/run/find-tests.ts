// Learns a group's tests from the solution, and refuses a group that cannot be graded fairly.

import { GraderError } from "@goldleaf/base";
import type { Program } from "#build";
import type { UnitTest } from "../frameworks/events.ts";
import { requireNoTestLost, withPlainLine } from "../guards/no-test-lost.ts";
import { requireLibraries, skippedNames } from "../guards/skips.ts";
import { requireSteady } from "../guards/steady.ts";
import { discover } from "./discover.ts";
import { openSuite } from "./open-suite.ts";
import { runPlain } from "./run-plain.ts";
import type { TestSetup } from "./setup.ts";

export interface FoundTests {
  tests: UnitTest[];
  /** The names of the tests that the solution skips. They count for nobody. */
  skipped: string[];
  /** Why the plain command could not confirm these tests, if it could not. */
  whyUnchecked?: string;
  /** The exit status of a shell line. */
  exitStatus?: number;
  /** A shell line failed, although none of its tests did. */
  hasUnexplainedExit?: boolean;
  /** The name of a test that gives the solution points, although its maximum is 0. */
  overMaximum?: string;
}

const found = new WeakMap<Program, Map<string, Promise<FoundTests>>>();

/** The result is shared by groups that differ only in `select`, and by the steps of one command. */
export function findTests(solution: Program, setup: TestSetup): Promise<FoundTests> {
  const known = found.get(solution) ?? new Map<string, Promise<FoundTests>>();
  const finding = known.get(setup.key) ?? findAndCheck(solution, setup);
  found.set(solution, known.set(setup.key, finding));
  return finding;
}

async function findAndCheck(solution: Program, setup: TestSetup): Promise<FoundTests> {
  const { group, framework } = setup;
  const discoverOnce = async (isRepeat: boolean) => {
    const discovery = await discover(await openSuite(solution, setup), setup, isRepeat);
    requireLibraries(discovery.skipped, group);
    if (discovery.outcomes.size > 0) return discovery;
    throw new GraderError(
      `group ${group.name}: with the solution, ${framework.title} runs no test. A test that is skipped does not count`,
    );
  };
  const runs = [discoverOnce(false), discoverOnce(true), runPlain(solution, setup)] as const;
  await Promise.allSettled(runs);
  const plain = await runs[2];
  const [first, second] = await Promise.all([runs[0], runs[1]]).catch((error) => {
    throw withPlainLine(error, plain, setup);
  });
  requireSteady(first.outcomes, second.outcomes, group);
  const tests = [...first.outcomes.keys()];
  // A line that fails in either run of the solution is recorded, or an occasional failure would later
  // be blamed on a student.
  const line = first.line?.ending ? first.line : second.line;
  return {
    tests,
    whyUnchecked: plain && requireNoTestLost(first.outcomes, plain, setup),
    skipped: skippedNames(first.skipped, plain, tests, group),
    exitStatus: line && (line.ending?.by === "status" ? (line.ending.exitCode ?? undefined) : 0),
    overMaximum: tests.find((test) => test.weight === 0 && first.outcomes.get(test)?.score)?.name,
    hasUnexplainedExit: line?.ending !== undefined && !line.hasFailures,
  };
}
