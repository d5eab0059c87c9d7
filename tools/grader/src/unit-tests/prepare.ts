// Prepares a group of unit tests for a class. It finds the tests, and decides which of them students get.

import { count, GraderError, mapSettled } from "@goldleaf/base";
import type { CheckContext, KnownCheck, PreparedGroup } from "#checks";
import { secrecyOfTests } from "#disclosure";
import type { CheckResult, Group } from "#model";
import { withDecoysChecked } from "./decoys/check-decoys.ts";
import { buildFirstDecoys, type Decoys, makeDecoys } from "./decoys/make-decoys.ts";
import type { UnitTest } from "./frameworks/events.ts";
import type { Framework } from "./frameworks/framework.ts";
import { gradeParts } from "./grade-parts.ts";
import { requireAloneWorks } from "./guards/alone-line.ts";
import { requireTools } from "./guards/tools.ts";
import { namesOf } from "./judge/names.ts";
import { haveAllPassed } from "./judge/outcome.ts";
import { type FoundTests, findTests } from "./run/find-tests.ts";
import { openSuite } from "./run/open-suite.ts";
import { type Part, partsOf } from "./run/parts.ts";
import { runSuite } from "./run/run-suite.ts";
import { selectTests } from "./run/select.ts";
import { type TestSetup, testSetupOf } from "./run/setup.ts";
import { warningsAbout, warningsAboutParts } from "./warnings.ts";

export interface TestKeys {
  /** What the students' copy stores, since it has no solution with which to find the tests. */
  stored?: FoundTests;
  select?: string[];
  secret?: string[];
  decoys?: boolean;
}

export async function prepareTests(
  framework: Framework,
  keys: TestKeys,
  group: Group,
  context: CheckContext,
): Promise<Omit<PreparedGroup, "group">> {
  const { setup, found, tests } = await testsOfGroup(framework, keys, group, context);
  const parts = await partsOf(tests, setup);
  const checks = checksOf(tests, framework);
  const secrecy = secrecyOfTests({
    ...setup,
    assignment: context.assignment,
    tests: found.tests,
    selected: tests,
    files: setup.tests,
    isImplied: (path) => framework.settings?.test(path) === true,
    secret: keys.secret ?? [],
  });
  const [first, ...others] = tests as [UnitTest, ...UnitTest[]];
  await requireAloneWorks(first, setup, { withLog: true });
  // The last part has the tests of all the others, so one run of decoys serves them all.
  const last = parts.at(-1) as Part;
  const decoys = setup.stamp === undefined ? undefined : await makeDecoys(last.tests, last.setup);

  return {
    checks,
    warnings: [
      ...warningsAbout(found, tests, setup),
      ...secrecy.warnings,
      ...warningsAboutParts(parts, group),
    ],
    howItRuns: await howItRuns(tests, found, setup, decoys),
    studentKeys: {
      testList: tests.filter(secrecy.isHandedOut),
      solutionExits: found.exitStatus,
      select: undefined,
      secret: undefined,
      decoys: undefined,
    },
    studentPart: {
      files: new Map([...setup.settings, ...secrecy.publicFiles]),
      checks: checks
        .filter((_, at) => secrecy.isHandedOut(tests[at] as UnitTest))
        .map(({ name }) => name),
      secretPaths: secrecy.secretPaths,
      whyWithheld: secrecy.whyWithheld,
    },
    // The students' copy has no solution with which to tell a faulty `alone` from a faulty program.
    tryThoroughly: () =>
      mapSettled(others, context.workers, (test) =>
        requireAloneWorks(test, setup, { withLog: true }),
      ),
    passesAll: async ({ program }) =>
      haveAllPassed(tests, await runSuite(tests, await openSuite(program, setup), true)),
    async run({ program }) {
      const graded = await gradeParts(program, parts, setup, { secrecy, found });
      const results = decoys ? await withDecoysChecked(graded, program, decoys) : graded;
      return tests.map((test, at) => ({ ...(results.get(test) as CheckResult), ...checks[at] }));
    },
  };
}

/** All the tests that the solution has, and those among them that the group selects. */
export async function testsOfGroup(
  framework: Framework,
  { stored, select, decoys = true }: TestKeys,
  group: Group,
  context: CheckContext,
): Promise<{ setup: TestSetup; found: FoundTests; tests: UnitTest[] }> {
  const { solution } = context;
  if (stored) await requireTools(framework, group, context);
  try {
    const setup = await testSetupOf(framework, group, context, decoys);
    // A failure of this build is ignored here, because `makeDecoys` will meet it again.
    const building = buildFirstDecoys(setup).catch(() => {});
    const found =
      stored ??
      (await findTests(solution as NonNullable<typeof solution>, setup).finally(() => building));
    const tests = stored?.tests ?? selectTests(found.tests, select, group);
    return { setup: { ...setup, knownTests: found.tests }, found, tests };
  } catch (error) {
    // A missing tool makes the solution fail, so the tools are checked only after such a failure.
    if (error instanceof GraderError) await requireTools(framework, group, context);
    throw error;
  }
}

function checksOf(tests: UnitTest[], { defaultWeight = 0 }: Framework): KnownCheck[] {
  const usualWeight = tests.some(({ weight }) => weight) ? defaultWeight : 1;
  return namesOf(tests).map(({ name, aliases }, at) => {
    const { weight = usualWeight, visibility, method } = tests[at] as UnitTest;
    return { name, aliases: method ? [...aliases, method] : aliases, weight, visibility };
  });
}

async function howItRuns(
  tests: UnitTest[],
  { whyUnchecked }: FoundTests,
  setup: TestSetup,
  decoys?: Decoys,
) {
  const { framework, group, context } = setup;
  if (context.solution === undefined || framework.tryIt === undefined) return undefined;
  const { project } = await openSuite(context.solution, setup);
  const seconds = group.limits.seconds ?? context.assignment.limits.seconds;
  const check = whyUnchecked || !framework.plain ? "unchecked" : "checked against its own command";
  const guarded = decoys ? `${decoys.changesOf.size} with a decoy` : "no decoys";
  return `${count(tests.length, "test")} of ${framework.title} (${check}), ${guarded}, ${seconds} s each, such as: ${framework.tryIt(tests[0] as UnitTest, project)}`;
}
