// What GoogleTest and Catch2 share. Each test file is a program, and each test runs in a process of its own.

import { filesOf } from "@goldleaf/base";
import { join as joinWords, quote } from "shlex";
import type { Instrument } from "#instruments";
import {
  type BuildRules,
  buildCppTests,
  findFrameworks,
  includesFor,
  isCppSource,
} from "./cpp-build.ts";
import { cppErrorsIn } from "./cpp-errors.ts";
import { eachAlone } from "./drivers.ts";
import { ranAlone, stoppedAlone, type TestFailure, type UnitTest } from "./events.ts";
import type { Need, Project, ProjectFiles, Suite } from "./framework.ts";
import { missingFunction, nativeStack, whereEnv } from "./native-stack.ts";

export interface CppFramework extends BuildRules {
  listArguments(project: ProjectFiles): string[];
  readList(printed: string, file: string): UnitTest[];
  /** The arguments that choose one test, and those that send its result to a file. */
  select(test: UnitTest): string[];
  reportArguments: string[];
  /** Undefined if the report shows that the test did not come to its end. */
  readReport(report: string): { failure?: TestFailure; isSkipped?: boolean } | undefined;
}

const programOf = (file: string, { testFiles }: ProjectFiles) =>
  `.goldleaf/tests${testFiles.indexOf(file)}`;

export async function cppSuite(project: Project, framework: CppFramework): Promise<Suite> {
  const { program, unbuilt } = await buildCppTests(project, framework, (file) =>
    programOf(file, project),
  );
  return {
    program,
    unbuilt,
    errorsIn: (file) =>
      cppErrorsIn(unbuilt.get(file) ?? "", file, `${filesOf(project.tree).get(file)}`),
    listing: {
      command: (file) => ({
        argv: [programOf(file, project), ...framework.listArguments(project)],
        env: whereEnv,
        stopSignal: "SIGTERM",
      }),
      read: framework.readList,
      stack: (outcome, file, run) => nativeStack(outcome, "stopped", programOf(file, project), run),
    },
    batches: eachAlone,
    command({ wanted: [test] = [] }) {
      const { file } = test as UnitTest;
      const argv = [
        programOf(file, project),
        ...framework.select(test as UnitTest),
        ...framework.reportArguments,
      ];
      return { argv, env: whereEnv, stopSignal: "SIGTERM" };
    },
    async read(outcome, { wanted: tests = [] }, run) {
      const test = tests[0] as UnitTest;
      const path = programOf(test.file, project);
      const missing = missingFunction(outcome);
      if (missing)
        return ranAlone(test, {
          failure: { kind: "error", message: `undefined reference to '${missing}'`, stack: [] },
        });
      const [report] = Array.isArray(outcome.results) ? outcome.results : [];
      const result =
        report &&
        outcome.signal === null &&
        !outcome.limit &&
        framework.readReport(report.toString());
      if (!result || (!result.failure && !result.isSkipped && outcome.exitCode !== 0))
        return stoppedAlone(test, await nativeStack(outcome, "stopped", path, run));
      const { failure } = result;
      if (failure?.kind !== "error") return ranAlone(test, result);
      const thrownAt = await nativeStack(outcome, "thrown", path, run);
      return ranAlone(test, {
        failure: { ...failure, stack: thrownAt.length > 0 ? thrownAt : failure.stack },
      });
    },
  };
}

/** One command compiles all that the test's file needs. A `main` of the student's comes last, and so gives way. */
export function cppTryIt(
  test: UnitTest,
  project: ProjectFiles,
  framework: CppFramework,
  instrument?: Instrument["tryIt"],
): string {
  const files = filesOf(project.tree);
  const sources = [...files.keys()].filter(isCppSource);
  const given = sources.filter(
    (path) => !project.own.has(path) && !project.testFiles.includes(path),
  );
  const own = sources.filter((path) => project.own.has(path) && !project.strays.includes(path));
  const hasMain = [test.file, ...given].some(
    (path) =>
      /CATCH_CONFIG_MAIN/.test(`${files.get(path)}`) ||
      framework.ownMain.test(`${files.get(path)}`),
  );
  const main = hasMain ? undefined : framework.main?.(project);
  const words = [test.file, ...(main ? [main.path] : []), ...given, ...own].map((path) =>
    path.endsWith(".c") ? `-x c ${quote(path)} -x none` : quote(path),
  );
  const includes = sources.some((path) => path.includes("/")) ? ` ${includesFor(project)}` : "";
  const build = `g++ -g${includes} $CXXFLAGS ${words.join(" ")} -Wl,--allow-multiple-definition ${framework.libraries(project)} -o .tests`;
  const options = instrument?.options(build, new Map());
  return [
    ...(main
      ? [`printf %b ${quote(main.code.replaceAll("\n", "\\n"))} > ${quote(main.path)}`]
      : []),
    options ? `${build} ${options}` : build,
    joinWords([...(instrument?.run(true) ?? []), "./.tests", ...framework.select(test)]),
  ].join(" && ");
}

/** A header that the system or a toolchain must have. */
export const needsHeader = (
  name: string,
  header: string,
  more: Pick<Need, "package" | "advice">,
): Need => ({
  name,
  probe: `${findFrameworks}\necho '#include <${header}>' | g++ -std=gnu++20 $headersAt -E -x c++ - > /dev/null`,
  ...more,
});
