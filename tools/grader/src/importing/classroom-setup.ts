// Works out the set-up of each GitHub Classroom test. Classroom runs its tests in one folder, so a test
// may rely on what an earlier one built, whereas Goldleaf starts each one afresh.
import { posix } from "node:path";
import type { ClassroomTest } from "./classroom-tests.ts";
import {
  commandsIn,
  isBuild,
  isInstall,
  simpleCommandsIn,
  withoutInstalls,
} from "./shell-lines.ts";

export interface Setups {
  /** The build command, if all the tests need the same one. */
  build?: string;
  /** Otherwise, the set-up command of each test. */
  own: Map<ClassroomTest, string>;
  installs: string[];
}

export function setupsOf(tests: ClassroomTest[], all: ClassroomTest[]): Setups {
  const isBuildLine = (line: string) => line !== "" && commandsIn(line).every(isBuild);
  const own = new Map(
    tests.map((test) => {
      const setup = withoutInstalls(test.setup);
      const earlier = all
        .slice(0, all.indexOf(test))
        .flatMap((earlier) => [
          withoutInstalls(earlier.setup),
          isBuildLine(earlier.run) ? earlier.run : "",
        ])
        .filter(Boolean);
      return [
        test,
        [...reliedOn([...new Set(earlier)], setup, test.run, isBuildLine(test.run)), setup]
          .filter(Boolean)
          .join(" && "),
      ];
    }),
  );
  // A test that is itself the build needs no set-up, and is not harmed if the build runs first.
  const needs = new Set(
    [...own].map(([test, line]) => line || (isBuildLine(test.run) ? test.run : "")),
  );
  const [build] = needs;
  const installs = [...new Set(all.flatMap(({ setup }) => commandsIn(setup).filter(isInstall)))];
  // Unit tests must not fail because of a build that they do not need.
  return needs.size === 1 && build && tests.length === all.length
    ? { build, own: new Map(), installs }
    : { own, installs };
}

/** The names of the files that a line makes, as far as its words tell. */
const madeBy = (line: string): string[] =>
  simpleCommandsIn(line).flatMap(({ words: [program = "", ...args], written }) => {
    const named = args.filter((word) => !word.startsWith("-"));
    const sources = named.map((path) => posix.parse(path));
    return [
      ...written,
      ...args.filter((_, at) => args[at - 1] === "-o"),
      ...(["make", "mkdir", "chmod"].includes(program) ? named : []),
      ...sources.filter(({ ext }) => ext === ".java").map(({ name }) => name),
      ...(args.includes("-c") ? sources.map(({ name }) => `${name}.o`) : []),
    ];
  });

/**
 * Finds the latest of the `earlier` lines that build what this test runs, or else all the lines that
 * might.
 */
function reliedOn(earlier: string[], setup: string, run: string, isBuilding: boolean): string[] {
  const lacking = [setup, run]
    .flatMap(simpleCommandsIn)
    .flatMap(({ words }) => words)
    .filter((word) => !madeBy(setup).includes(word) && !(isBuilding && madeBy(run).includes(word)));
  const makers = new Set(
    lacking.map((word) => earlier.findLast((line) => madeBy(line).includes(word))),
  );
  const named = earlier.filter((line) => makers.has(line) && line !== setup);
  if (named.length > 0 || setup !== "" || isBuilding) return named;
  const startsProgram = /(^|[\s;&|])(\.\/|java |(ba)?sh |ctest)/.test(run);
  return earlier.filter(
    (line) =>
      (isBuild(line) ? startsProgram && madeBy(line).length === 0 : true) ||
      (/^javac/.test(line) && startsProgram),
  );
}
