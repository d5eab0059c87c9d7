// What GoogleTest and Catch2 share. Each test file is a program, and each test runs in a process of its own.

import { filesOf } from "@goldleaf/base";
import type { Outcome } from "@goldleaf/sandbox";
import { ownPath } from "#languages";
import { buildCppTests } from "./cpp-build.ts";
import { cppErrorsIn } from "./cpp-errors.ts";
import { cppStandard, findFrameworks } from "./cpp-options.ts";
import { cppPlain } from "./cpp-plain.ts";
import { type BuildRules, cppImpostors, isCppSource } from "./cpp-sources.ts";
import { cppTryIt } from "./cpp-try-it.ts";
import { eachAlone, programOf } from "./drivers.ts";
import {
  ranAlone,
  stoppedAlone,
  type TestEvent,
  type TestFailure,
  type UnitTest,
} from "./events.ts";
import type {
  Command,
  Framework,
  Need,
  Project,
  ProjectFiles,
  RunCommand,
  Suite,
} from "./framework.ts";
import { missingFunction, nativeStack, whereEnv } from "./native-stack.ts";

/** A command without its program. */
interface Arguments extends Pick<Command, "argv" | "files"> {
  /** NAME=VALUE. Unlike a command's `env`, it may hold the path of the results. */
  variable?: string;
}

export interface CppFramework extends BuildRules {
  /** Has a program write the list of its tests as its results. */
  list(project: ProjectFiles): Arguments;
  /** Each test, with the file in which it is written. That may be a header. */
  readList(list: Buffer, file: string): { test: UnitTest; writtenIn: string }[];
  /** Has a program run one test, and write a report as its results. */
  select(test: UnitTest, project: ProjectFiles): Arguments;
  /** Undefined if the report shows that the program did not come to its end. */
  readReport(report: Buffer, test: UnitTest): Verdict | undefined;
  /** The argument with which a person chooses one test. */
  filter(test: UnitTest): string;
  /** The arguments of the plain command's programs. */
  plainArguments: string;
}

export interface Verdict {
  failure?: TestFailure;
  isSkipped?: boolean;
  /** The program has not run a test of that name. */
  isAbsent?: boolean;
  /** The program has run another test too, whose failure explains its exit status. */
  hasOtherFailure?: boolean;
}

export const cppFramework = (rules: CppFramework): Omit<Framework, "name" | "title" | "needs"> => ({
  language: "cpp",
  compiles: true,
  keepsBuilt: /^\.goldleaf\/own\d+\.o$/,
  isWatchable: true,
  impostors: cppImpostors,
  mayHoldTests: isCppSource,
  looksLikeTests: rules.looksLikeTests,
  build: (project) => cppSuite(project, rules),
  plain: (project) => cppPlain(project, rules, rules.plainArguments),
  tryIt: (test, project, instrument) => cppTryIt(test, project, rules, instrument),
});

async function cppSuite(project: Project, rules: CppFramework): Promise<Suite> {
  const built = await buildCppTests(project, rules);
  const commandOf = (file: string, { argv, variable, files }: Arguments): Command => ({
    argv: [...(variable ? ["env", variable] : []), programOf(file, project), ...argv],
    env: whereEnv,
    files,
    stopSignal: "SIGTERM",
  });
  const commandFor = (test: UnitTest) => commandOf(test.file, rules.select(test, project));
  const stackOf = (outcome: Outcome, kind: "stopped" | "thrown", file: string, run: RunCommand) =>
    nativeStack(outcome, kind, programOf(file, project), run);

  /** The student's own tests are left out, and so are those of another test file that this one includes. */
  function listedIn(outcome: Outcome, file: string): UnitTest[] {
    const list = resultsOf(outcome);
    const isElsewhere = (path: string) =>
      project.own.has(path) || (path !== file && built.testFiles.includes(path));
    return (list ? rules.readList(list, file) : []).flatMap(({ test, writtenIn }) =>
      isElsewhere(ownPath(writtenIn)) ? [] : test,
    );
  }

  /** `isKnown` means that the solution runs this test. */
  async function eventsOf(
    outcome: Outcome,
    test: UnitTest,
    isKnown: boolean,
    run: RunCommand,
  ): Promise<TestEvent[]> {
    const missing = missingFunction(outcome);
    if (missing)
      return ranAlone(test, {
        failure: { kind: "error", message: `undefined reference to '${missing}'`, stack: [] },
      });
    const report = outcome.signal === null && !outcome.limit ? resultsOf(outcome) : undefined;
    const verdict = report && rules.readReport(report, test);
    if (verdict?.isAbsent)
      return isKnown ? runByPlace(test, run) : ranAlone(test, { isSkipped: true });
    const { failure, isSkipped, hasOtherFailure } = verdict ?? {};
    if (!verdict || !(failure || isSkipped || hasOtherFailure || outcome.exitCode === 0))
      return stoppedAlone(test, await stackOf(outcome, "stopped", test.file, run));
    if (failure?.kind !== "error") return ranAlone(test, { failure, isSkipped });
    const thrownAt = await stackOf(outcome, "thrown", test.file, run);
    return ranAlone(test, {
      failure: thrownAt.length > 0 ? { ...failure, stack: thrownAt } : failure,
    });
  }

  /** The student's code may have renamed the test, so it is looked up by its place in the program's list. */
  async function runByPlace(known: UnitTest, run: RunCommand): Promise<TestEvent[]> {
    const { file, place, name, id } = known;
    const listed = place ? listedIn(await run(commandOf(file, rules.list(project))), file) : [];
    const renamed = listed.find((test) => test.place === place && test.name !== name);
    if (renamed === undefined) return [{ event: "done" }];
    return eventsOf(await run(commandFor(renamed)), { ...renamed, id }, false, run);
  }

  return {
    ...built,
    errorsIn: (file) =>
      cppErrorsIn(built.unbuilt.get(file) ?? "", file, `${filesOf(project.tree).get(file)}`),
    listing: {
      command: (file) => commandOf(file, rules.list(project)),
      read: (_printed, file, outcome) => listedIn(outcome, file),
      stack: (outcome, file, run) => stackOf(outcome, "stopped", file, run),
    },
    batches: eachAlone,
    command: ({ wanted = [] }) => commandFor(wanted[0] as UnitTest),
    read: (outcome, { wanted = [], knownTests }, run) =>
      eventsOf(outcome, wanted[0] as UnitTest, knownTests !== undefined, run),
  };
}

const resultsOf = ({ results }: Outcome) => (Array.isArray(results) ? results[0] : undefined);

/** A header that the system or a toolchain must have. */
export const needsHeader = (
  name: string,
  header: string,
  more: Pick<Need, "package" | "advice">,
): Need => ({
  name,
  probe: `${findFrameworks}\necho '#include <${header}>' | g++ ${cppStandard} $headersAt -E -x c++ - > /dev/null`,
  ...more,
});
