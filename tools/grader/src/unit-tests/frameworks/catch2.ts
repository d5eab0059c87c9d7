// Catch2, in its versions 2 and 3. A test case is one check, with all its sections.

import { type Files, filesOf } from "@goldleaf/base";
import { resultsPath } from "@goldleaf/sandbox";
import { isCppSource } from "./cpp-build.ts";
import { type CppFramework, cppSuite, cppTryIt, needsHeader } from "./cpp-suite.ts";
import { anySourceHas, needsProgram } from "./drivers.ts";
import type { Framework, ProjectFiles } from "./framework.ts";

const providedIn = ({ tree, own }: ProjectFiles): Files =>
  new Map([...filesOf(tree)].filter(([path]) => !own.has(path)));

const version3Header = /#\s*include\s*[<"]catch2\/(catch_(?!amalgamated)|\w+\/catch_)/;

const isAmalgamated = (provided: Files) =>
  [...provided.keys()].some((path) => path.endsWith("catch_amalgamated.cpp"));

/** The instructor's own copy of version 2, which is one header. */
const headerIn = (provided: Files) =>
  [...provided.keys()].find((path) => /(^|\/)catch\.hpp$/.test(path));

const isVersion3 = (provided: Files) =>
  isAmalgamated(provided) || anySourceHas(provided, version3Header);

const rules: CppFramework = {
  main(project) {
    const provided = providedIn(project);
    if (isAmalgamated(provided)) return undefined;
    const header = headerIn(provided);
    const code = isVersion3(provided)
      ? "#include <catch2/catch_session.hpp>\nint main(int n, char** words) { return Catch::Session().run(n, words); }\n"
      : `#define CATCH_CONFIG_MAIN\n#include ${header ? `"${header}"` : "<catch2/catch.hpp>"}\n`;
    return { path: "goldleaf-main.cpp", code };
  },
  ownMain: /\bCatch::Session\b/,
  // With this line, all of Catch2 would be compiled along with a student's header, for each student.
  adapt: (code) => code.replace(/^[ \t]*#[ \t]*define[ \t]+CATCH_CONFIG_MAIN\b.*/m, ""),
  libraries: (project) =>
    isVersion3(providedIn(project)) && !isAmalgamated(providedIn(project))
      ? "-lCatch2 -pthread"
      : "-pthread",
  listArguments: (project) =>
    isVersion3(providedIn(project))
      ? ["--list-tests", "--verbosity", "quiet", "--order", "decl"]
      : ["--list-test-names-only"],
  readList: (printed, file) =>
    printed
      .split("\n")
      .filter(Boolean)
      .map((line) => line.replace(/^"(#.*)"$/, "$1"))
      .map((name) => ({ id: [file, name], file, name })),
  select: ({ name }) => [name.replace(/[\\,[\]"~*]|^-/g, "\\$&")],
  reportArguments: ["--reporter", "compact", "--out", resultsPath],
  readReport(report) {
    const [, file = "", line, message = ""] =
      /^(.*?):(\d+): failed: ([\s\S]*?)\n(?=.*?:\d+: (?:failed|warning|skipped)|Failed .* test|test cases:)/m.exec(
        report,
      ) ?? [];
    if (line) {
      const thrown = /^unexpected exception with message: '([\s\S]*?)'(;|$)/.exec(message)?.[1];
      const stack = [{ file, line: Number(line) }];
      return {
        failure:
          thrown === undefined
            ? {
                kind: "assertion",
                message: message.replace(/^(.*?) for: /, "expected $1, but that is "),
                stack,
              }
            : { kind: "error", message: `an exception (${thrown})`, stack },
      };
    }
    if (/^No tests ran|: skipped/m.test(report)) return { isSkipped: true };
    return /^(Passed .* test|All tests passed|test cases:)/m.test(report) ? {} : undefined;
  },
};

export const catch2: Framework = {
  name: "catch2",
  title: "Catch2",
  language: "cpp",
  compiles: true,
  isWatchable: true,
  choosesSources: true,
  mayHoldTests: (path, code) =>
    isCppSource(path) &&
    !path.includes("amalgamated") &&
    /^\s*(CATCH_)?((TEMPLATE_(\w+_)?)?TEST_CASE|SCENARIO)(_METHOD)?\s*\(/m.test(code),
  looksLikeTests: (path, code) =>
    isCppSource(path) &&
    !path.includes("amalgamated") &&
    /^\s*(CATCH_)?((TEMPLATE_(\w+_)?)?TEST_CASE|SCENARIO)(_METHOD)?\s*\(/m.test(code),
  needs(provided) {
    const compiler = needsProgram("g++", "g++");
    if (isAmalgamated(provided) || headerIn(provided)) return [compiler];
    const other = (version: number, files: string) =>
      `Your system's package may be of another version. If it is not ${version}, put ${files} among the provided files, or name an install with --toolchain.`;
    return [
      compiler,
      isVersion3(provided)
        ? needsHeader("Catch2 3", "catch2/catch_test_macros.hpp", {
            package: "catch2",
            advice: other(3, "catch_amalgamated.hpp and .cpp"),
          })
        : needsHeader("Catch2 2", "catch2/catch.hpp", {
            package: "catch2",
            advice: other(2, "catch.hpp"),
          }),
    ];
  },
  build: (project) => cppSuite(project, rules),
  tryIt: (test, project, instrument) => cppTryIt(test, project, rules, instrument),
};
