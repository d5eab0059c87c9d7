import { filesOf } from "@goldleaf/base";
import { resultsPath } from "@goldleaf/sandbox";
import { isCppSource } from "./cpp-sources.ts";
import { type CppFramework, cppFramework, needsHeader } from "./cpp-suite.ts";
import { anySourceHas, needsProgram } from "./drivers.ts";
import type { UnitTest } from "./events.ts";
import type { Framework } from "./framework.ts";
import { emptyTables, readList, readReport } from "./googletest-report.ts";

const usesMocks = /<gmock\/|"gmock\//;

const asJson = `--gtest_output=json:${resultsPath}`;

/** A filter has no escapes, so `?` stands in for each character that means something to it. */
const filter = ({ name }: UnitTest) => `--gtest_filter=${name.replace(/[-:*]/g, "?")}`;

const rules: CppFramework = {
  options: [],
  libraries: ({ tree }) =>
    `${anySourceHas(filesOf(tree), usesMocks) ? "-lgmock " : ""}-lgtest -pthread`,
  main: () => ({
    path: "goldleaf-main.cpp",
    code: "#include <gtest/gtest.h>\nint main(int n, char** words) { testing::InitGoogleTest(&n, words); return RUN_ALL_TESTS(); }\n",
  }),
  ownMain: /\bRUN_ALL_TESTS\b/,
  include: /#\s*include\s*[<"]g(test|mock)\//,
  looksLikeTests: (path, code) => isCppSource(path) && /^\s*(TYPED_)?TEST(_[FP])?\s*\(/m.test(code),
  holdsTests: (symbols) =>
    symbols.includes("::MakeAndRegisterTestInfo(") && symbols.includes("::TestBody()"),
  setsUp(symbols, symbolsOfTests) {
    // The rows of a table may be given in another file than its tests.
    const tables = symbols.matchAll(
      /(ParameterizedTestSuiteInfo<.*>)::AddTestSuiteInstantiation\(/g,
    );
    return (
      [...tables].some(([, table]) => symbolsOfTests.includes(`${table}::AddTestPattern(`)) ||
      /UnitTest::AddEnvironment\(|TestEventListeners::Append\(/.test(symbols)
    );
  },
  list: () => ({ argv: ["--gtest_list_tests", asJson] }),
  readList,
  select: (test) => ({ argv: [filter(test), asJson] }),
  readReport,
  filter,
  plainArguments: `--gtest_filter='-${emptyTables}.*' --gtest_output=xml:"$results"`,
};

export const googletest: Framework = {
  name: "googletest",
  title: "GoogleTest",
  ...cppFramework(rules),
  needs: (provided) => [
    needsProgram("g++", "g++"),
    needsHeader("GoogleTest", "gtest/gtest.h", { package: "libgtest-dev" }),
    ...(anySourceHas(provided, usesMocks)
      ? [needsHeader("GoogleMock", "gmock/gmock.h", { package: "libgmock-dev" })]
      : []),
  ],
};
