import { filesOf } from "@goldleaf/base";
import { resultsPath } from "@goldleaf/sandbox";
import { isCppSource } from "./cpp-build.ts";
import { type CppFramework, cppSuite, cppTryIt, needsHeader } from "./cpp-suite.ts";
import { anySourceHas, needsProgram } from "./drivers.ts";
import type { Framework } from "./framework.ts";

const usesMocks = /<gmock\/|"gmock\//;

interface Report {
  testsuites: { testsuite: { result: string; failures?: { failure: string }[] }[] }[];
}

/** GoogleTest lists the two sides, each with its value unless that is how it is written. */
const withEqualityInOneLine = (message: string) =>
  message
    .trimEnd()
    .replace(
      /^Expected equality of these values:\n {2}(.*)(?:\n {4}Which is: (.*))?\n {2}(.*)(?:\n {4}Which is: (.*))?/,
      (_, left, leftValue = left, right, rightValue = right) =>
        `expected ${left} == ${right}, but that is ${leftValue} == ${rightValue}`,
    );

const rules: CppFramework = {
  main: () => ({
    path: "goldleaf-main.cpp",
    code: "#include <gtest/gtest.h>\nint main(int n, char** words) { testing::InitGoogleTest(&n, words); return RUN_ALL_TESTS(); }\n",
  }),
  ownMain: /\bRUN_ALL_TESTS\b/,
  libraries: ({ tree }) =>
    `${anySourceHas(filesOf(tree), usesMocks) ? "-lgmock " : ""}-lgtest -pthread`,
  listArguments: () => ["--gtest_list_tests"],
  readList(printed, file) {
    let suite = "";
    return printed.split("\n").flatMap((line) => {
      suite = /^([\w/]+)\.( +#.*)?$/.exec(line)?.[1] ?? suite;
      const name = /^ {2}([\w/]+)( +#.*)?$/.exec(line)?.[1];
      const isListed = name && suite && !`${suite}.${name}`.includes("DISABLED_");
      return isListed
        ? { id: [file, `${suite}.${name}`], file, name: `${suite}.${name}`, method: name }
        : [];
    });
  },
  select: ({ name }) => [`--gtest_filter=${name}`],
  reportArguments: [`--gtest_output=json:${resultsPath}`],
  readReport(report) {
    let test: Report["testsuites"][0]["testsuite"][0] | undefined;
    try {
      [test] = (JSON.parse(report) as Report).testsuites
        .flatMap(({ testsuite }) => testsuite)
        .toSorted((a, b) => +!a.failures - +!b.failures);
    } catch {
      return undefined;
    }
    if (!test?.failures) return test && { isSkipped: test.result !== "COMPLETED" };
    const [, file, line, message = ""] =
      /^(?:(.*):(\d+)|.*)\n([\s\S]*)/.exec(test.failures[0]?.failure ?? "") ?? [];
    const thrown = /^(?:Unknown )?C\+\+ exception(?: with description "([\s\S]*)")? thrown in/.exec(
      message,
    );
    const stack = file ? [{ file, line: Number(line) }] : [];
    return {
      failure: thrown
        ? {
            kind: "error",
            message: `an exception${thrown[1] ? ` (${thrown[1]})` : ""}`,
            stack,
          }
        : { kind: "assertion", message: withEqualityInOneLine(message), stack },
    };
  },
};

export const googletest: Framework = {
  name: "googletest",
  title: "GoogleTest",
  language: "cpp",
  compiles: true,
  isWatchable: true,
  choosesSources: true,
  mayHoldTests: (path, code) => isCppSource(path) && /^\s*(TYPED_)?TEST(_[FP])?\s*\(/m.test(code),
  looksLikeTests: (path, code) => isCppSource(path) && /^\s*(TYPED_)?TEST(_[FP])?\s*\(/m.test(code),
  needs: (provided) => [
    needsProgram("g++", "g++"),
    needsHeader("GoogleTest", "gtest/gtest.h", { package: "libgtest-dev" }),
    ...(anySourceHas(provided, usesMocks)
      ? [needsHeader("GoogleMock", "gmock/gmock.h", { package: "libgmock-dev" })]
      : []),
  ],
  build: (project) => cppSuite(project, rules),
  tryIt: (test, project, instrument) => cppTryIt(test, project, rules, instrument),
};
