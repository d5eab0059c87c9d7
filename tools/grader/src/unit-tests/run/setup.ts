// The setup of a group of unit tests, which is the same for every student.

import { digest, filesOf, GraderError, shown, type Tree } from "@goldleaf/base";
import type { CheckContext } from "#checks";
import { isCacheFolder } from "#languages";
import type { Group } from "#model";
import type { UnitTest } from "../frameworks/events.ts";
import type { Framework } from "../frameworks/framework.ts";

export interface TestSetup {
  framework: Framework;
  group: Group;
  context: CheckContext;
  /** The group's files, as they are laid over a submission. */
  tests: Tree;
  /** The paths of `tests`, or of `submission.provide` if the group has no files of its own. */
  groupFiles: string[];
  /** The provided files that may hold tests. */
  testFiles: string[];
  /** The instructor's versions of the framework's settings, where `tests` has none. */
  settings: Tree;
  /**
   * All the tests that the solution has, including those that `select` leaves out. Absent until they
   * are found.
   */
  knownTests?: UnitTest[];
  /** Two groups with the same key build and run their tests in the same way, and so share that work. */
  key: string;
  /**
   * Files that are equally secret have the same `sandboxKey`, so that they can take turns in one sandbox
   * of a student's.
   */
  sandboxKey: string;
  /**
   * Present if this setup's files are a slightly changed copy of another's, whose builds can then be
   * reused.
   */
  original?: Original;
  /** Present if the group has decoys. It is a secret text that is added to the test files. */
  stamp?: string;
}

export interface Original {
  setup: TestSetup;
  /** The solution's built files that the changes affected, before and after. */
  patch?: { before: Tree; after: Tree };
}

export async function testSetupOf(
  framework: Framework,
  group: Group,
  context: CheckContext,
  wantsDecoys: boolean,
): Promise<TestSetup> {
  const { assignment, solution, buildOnce } = context;
  const provided: Tree = new Map(
    [...(group.provide?.tree ?? [])].filter(([path]) => !path.split("/").some(isCacheFolder)),
  );
  const made =
    solution &&
    buildOnce &&
    (await framework.testsFrom?.(assignment.solution?.tree ?? new Map(), buildOnce));
  const folders = [assignment.solution ?? assignment.starter, assignment.submission.provide];
  const settings = new Map(
    folders
      .flatMap((folder) => [...(folder?.tree ?? [])])
      .filter(([path]) => framework.settings?.test(path)),
  );
  const shared = new Map([...settings, ...(assignment.submission.provide?.tree ?? [])]);
  const tests = new Map([...(made ?? []), ...(framework.layOut?.(provided, shared) ?? provided)]);
  // An instructor may keep the tests among the files that every group gets.
  const hasOwnFiles = [...tests.keys()].some((path) => !framework.settings?.test(path));
  const candidates = hasOwnFiles ? tests : (assignment.submission.provide?.tree ?? tests);
  const testFiles = [...filesOf(candidates)]
    .filter(([path, bytes]) => framework.mayHoldTests?.(path, bytes.toString()))
    .map(([path]) => path);
  if (framework.mayHoldTests && testFiles.length === 0) {
    const where = framework.testsFrom
      ? "the solution's docstrings have no example"
      : `${group.provide ? shown(group.provide.dir) : "its `provide`"} holds no file with tests for ${framework.title}`;
    throw new GraderError(`group ${group.name}: ${where}`);
  }
  const hasDecoys = wantsDecoys && solution && framework.mayHoldTests;
  const stamp = hasDecoys && digest(assignment.solution?.tree);
  const key = digest(
    framework.name,
    tests,
    group.limits,
    group.source.keys.totalSeconds,
    group.hidden,
    stamp,
  );
  const groupFiles = [...filesOf(candidates).keys()];
  return {
    framework,
    group,
    context,
    tests,
    groupFiles,
    testFiles,
    settings,
    key,
    sandboxKey: key,
    stamp: stamp || undefined,
  };
}

/** The same group, with these files in place of all its own. */
export const withTests = (setup: TestSetup, tests: Tree): TestSetup => ({
  ...setup,
  tests,
  original: undefined,
  key: digest(setup.key, tests),
});

/** The provided files, with the group's own in place of those that every group gets. */
export const givenFiles = ({ tests, context }: TestSetup): Tree =>
  new Map([...(context.assignment.submission.provide?.tree ?? []), ...tests]);

/** The `testFiles` that look like tests. The others may be data, or code that students use. */
export function likelyTestFiles(setup: TestSetup): string[] {
  const files = filesOf(givenFiles(setup));
  return setup.testFiles.filter((path) =>
    setup.framework.looksLikeTests?.(path, `${files.get(path)}`),
  );
}
