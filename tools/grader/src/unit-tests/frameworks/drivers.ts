// The drivers are Goldleaf's own files that run beside the tests, in the submission's folder .goldleaf.

import {
  type Files,
  filesOf,
  listFiles,
  readEntry,
  readTree,
  type Tree,
  type TreeEntry,
  under,
} from "@goldleaf/base";
import type { Program } from "#build";
import { inGraderFolder } from "#grader-folder";
import { languageOf } from "#languages";
import { badEnding, describeEnding } from "#model";
import type { UnitTest } from "./events.ts";
import type { Need, ProjectFiles } from "./framework.ts";

const read = new Map<string, Tree>();

/** The files of one folder of drivers/. */
export function driversOf(folder: string): Tree {
  const tree =
    read.get(folder) ?? new Map(under(".goldleaf", readTree(inGraderFolder("drivers", folder))));
  read.set(folder, tree);
  return tree;
}

const bundles = ["node-driver.cjs", "jest-runner.cjs", "jest-reporter.cjs"] as const;

/** A driver that is written in TypeScript, and so is bundled along with the grader. */
export const bundledDriver = (name: (typeof bundles)[number]): TreeEntry =>
  readEntry(inGraderFolder("dist", name));

/** Lists every file that the frameworks read from this installation of Goldleaf. */
export const driverPaths = (): string[] => [
  ...listFiles(inGraderFolder("drivers")).map((path) => inGraderFolder("drivers", path)),
  ...bundles.map((name) => inGraderFolder("dist", name)),
];

/** Makes the file that tells a driver what to run. */
export const requestFile = (request: string | object): Files =>
  new Map([
    [
      ".goldleaf/request",
      Buffer.from(typeof request === "string" ? request : JSON.stringify(request)),
    ],
  ]);

/** The errors of each test file that did not build. A build leaves them under .goldleaf/unbuilt/. */
export async function unbuiltIn(
  program: Program,
  testFiles: string[],
): Promise<Map<string, string>> {
  const { tree, outcome } = await program.build();
  const ending = outcome && program.recipe.build && badEnding(outcome, program.recipe.build.limits);
  const whole =
    ending &&
    (ending.by === "status"
      ? `${outcome.stdout}`
      : `error: the compiler ${describeEnding(ending)}`);
  const logs = filesOf(tree);
  return new Map(
    testFiles.flatMap((file) => {
      const log = logs.get(`.goldleaf/unbuilt/${file}`)?.toString() ?? whole;
      return log === undefined ? [] : [[file, log] as const];
    }),
  );
}

/** Where a build leaves the program that holds a file's tests. */
export const programOf = (file: string, { testFiles }: ProjectFiles): string =>
  `.goldleaf/tests${testFiles.indexOf(file)}`;

export const eachAlone = (tests: UnitTest[]): UnitTest[][] => tests.map((test) => [test]);

export const needsProgram = (name: string, pack: string): Need => ({
  name,
  probe: `command -v ${name}`,
  package: pack,
});

/** Whether any source file among these matches the pattern. */
export const anySourceHas = (files: Files, pattern: RegExp): boolean =>
  [...files].some(([path, bytes]) => languageOf(path) && pattern.test(bytes.toString()));
