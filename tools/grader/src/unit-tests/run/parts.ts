// Splits a group's tests into runs by secrecy. Each run uses a sandbox that has never held a more
// secret test, so that no state, error or file can carry a hidden test onto a student's page.

import { fileEntry, filesOf, type Tree } from "@goldleaf/base";
import { openPart, secrecyLevel } from "#disclosure";
import { filesUsedBy, languageOf } from "#languages";
import { encodingOf } from "../cut/encoding.ts";
import { TestFile } from "../cut/test-file.ts";
import { withoutTests } from "../cut/without-tests.ts";
import type { UnitTest } from "../frameworks/events.ts";
import { hasPassed } from "../judge/outcome.ts";
import { runOnSolution } from "./run-on-solution.ts";
import { type TestSetup, withTests } from "./setup.ts";

/** One run of a group's tests. */
export interface Part {
  /** The tests whose results come from this run. */
  own: UnitTest[];
  /** The `own` tests and the less secret ones, which also run because tests can share state. */
  tests: UnitTest[];
  setup: TestSetup;
  /**
   * Why this run's files still contain more secret tests, if they do. None of such a run's output may
   * be shown.
   */
  whyExposed?: string;
}

/** The least secret part comes first. */
export async function partsOf(selected: UnitTest[], setup: TestSetup): Promise<Part[]> {
  const { knownTests: known = selected } = setup;
  // Nothing says which files a shell line's tests are in.
  if (known.some(({ file }) => file === "")) return [{ own: selected, tests: selected, setup }];
  const levelOf = (test: UnitTest) => secrecyLevel(test, setup.group);
  const levels = [...new Set(selected.map(levelOf))].sort();
  return Promise.all(
    levels.map(async (level) => {
      const own = selected.filter((test) => levelOf(test) === level);
      const tests = selected.filter((test) => levelOf(test) <= level);
      const hidden = known.filter((test) => levelOf(test) > level);
      if (hidden.length === 0) return { own, tests, setup };
      const cut = await setupWithout(hidden, known, setup);
      if (typeof cut === "string") return { own, tests, setup, whyExposed: cut };
      const broken = await firstBroken(tests, cut, setup);
      return broken
        ? {
            own,
            tests,
            setup,
            whyExposed: `the solution fails ${broken.name} once the hidden tests are taken out`,
          }
        : { own, tests, setup: cut };
    }),
  );
}

/**
 * Returns the group without these tests and the code that only they use, or else the reason why they
 * cannot be removed.
 */
export async function setupWithout(
  hidden: UnitTest[],
  known: UnitTest[],
  setup: TestSetup,
): Promise<TestSetup | string> {
  const kept = known.filter((test) => !hidden.includes(test));
  const texts = filesOf(setup.tests);
  const filesWith = (tests: UnitTest[]) => [...new Set(tests.map(({ file }) => file))];
  const cut: Tree = new Map();
  for (const path of filesWith(hidden)) {
    const bytes = texts.get(path);
    if (bytes === undefined) return `${path} is not in the group's own \`provide\``;
    const inFile = (tests: UnitTest[]) => tests.filter(({ file }) => file === path);
    const isUser = ([other, code]: [string, Buffer]) =>
      other !== path &&
      languageOf(other) !== undefined &&
      (filesWith(kept).includes(other) || !filesWith(hidden).includes(other)) &&
      filesUsedBy(other, `${code}`)(path);
    const users = [...texts].filter(isUser).map(([, code]) => code);
    if (inFile(kept).length === 0 && users.length === 0) continue;
    const encoding = encodingOf(bytes);
    const file = await TestFile.parse(path, bytes.toString(encoding));
    const split = { kept: inFile(kept), hidden: inFile(hidden), users: users.join("\n") };
    const code = file && withoutTests(file, split);
    if (code === undefined) return `the hidden tests cannot be cut out of ${path}`;
    cut.set(path, fileEntry(Buffer.from(code, encoding)));
  }
  const whole = { tree: setup.tests, testFiles: filesWith(known) };
  const tests = openPart(whole, filesWith(hidden), cut);
  const isLeft = (path: string) => tests.has(path) || !setup.tests.has(path);
  const without = withTests(setup, tests);
  return {
    ...without,
    sandboxKey: without.key,
    groupFiles: setup.groupFiles.filter(isLeft),
    testFiles: setup.testFiles.filter(isLeft),
    knownTests: kept,
  };
}

async function firstBroken(tests: UnitTest[], cut: TestSetup, whole: TestSetup) {
  const outcomes = await runOnSolution(tests, cut);
  const failing = tests.filter((test) => outcomes && !hasPassed(test, outcomes.get(test)));
  const before = failing.length > 0 ? await runOnSolution(tests, whole) : undefined;
  return failing.find((test) => hasPassed(test, before?.get(test)));
}
