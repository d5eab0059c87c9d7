// Catch2, in its versions 2 and 3. A test case is one check, with all its sections.

import { type Files, filesOf } from "@goldleaf/base";
import { resultsPath } from "@goldleaf/sandbox";
import { readList, readReport, requestFor } from "./catch2-report.ts";
import { isCppSource } from "./cpp-sources.ts";
import { type CppFramework, cppFramework, needsHeader } from "./cpp-suite.ts";
import { anySourceHas, driversOf, needsProgram, requestFile } from "./drivers.ts";
import type { Framework, ProjectFiles } from "./framework.ts";

const providedIn = ({ tree, own }: ProjectFiles): Files =>
  new Map([...filesOf(tree)].filter(([path]) => !own.has(path)));

const version3Header = /#\s*include\s*[<"]catch2\/(catch_(?!amalgamated)|\w+\/catch_)/;

/** The instructor's own copy of version 3, which is a header and a source with a `main`. */
const amalgamatedIn = (provided: Files) =>
  [...provided.keys()].find((path) => path.endsWith("catch_amalgamated.cpp"));

/** The instructor's own copy of version 2, which is one header. */
const headerIn = (provided: Files) =>
  [...provided.keys()].find((path) => /(^|\/)catch\.hpp$/.test(path));

const usesLibrary = (provided: Files) =>
  !amalgamatedIn(provided) && anySourceHas(provided, version3Header);

/**
 * Includes the Catch2 that the tests use. `parts` are the headers that are needed if that is version 3 as
 * a library.
 */
function includeLines(provided: Files, parts: string[]): string {
  if (usesLibrary(provided)) return parts.map((part) => `#include <catch2/${part}.hpp>\n`).join("");
  const own = amalgamatedIn(provided)?.replace(/cpp$/, "hpp") ?? headerIn(provided);
  return `#include ${own ? `"${own}"` : "<catch2/catch.hpp>"}\n`;
}

/** The driver can add its reporter only to a Catch2 that is new enough to tell its version. */
function driverArguments(project: ProjectFiles): string[] {
  const provided = providedIn(project);
  const header = provided.get(headerIn(provided) ?? "");
  const isVersion3 = amalgamatedIn(provided) || usesLibrary(provided);
  const isOld = !isVersion3 && header?.includes("CATCH_VERSION_MAJOR") === false;
  return ["~goldleaf-other-*", "--reporter", isOld ? "xml" : "goldleaf"];
}

const rules: CppFramework = {
  // Catch2 would take over the signals, and hide where a crash was.
  options: ["-DCATCH_CONFIG_NO_POSIX_SIGNALS"],
  libraries: (project) => (usesLibrary(providedIn(project)) ? "-lCatch2 -pthread" : "-pthread"),
  main(project) {
    const provided = providedIn(project);
    if (amalgamatedIn(provided)) return undefined;
    const include = includeLines(provided, ["catch_session"]);
    const code = usesLibrary(provided)
      ? `${include}int main(int n, char** words) { return Catch::Session().run(n, words); }\n`
      : `#define CATCH_CONFIG_MAIN\n${include}`;
    return { path: "goldleaf-main.cpp", code };
  },
  ownMain: /\bCatch::Session\b/,
  mainMacro: "CATCH_CONFIG_MAIN",
  driver(project) {
    const include = includeLines(providedIn(project), [
      "catch_test_case_info",
      "catch_version_macros",
      "interfaces/catch_interfaces_registry_hub",
      "interfaces/catch_interfaces_testcase",
      "reporters/catch_reporter_registrars",
      "reporters/catch_reporter_xml",
    ]);
    const [driver] = filesOf(driversOf("catch2")).values();
    const code = `#define CATCH_CONFIG_EXTERNAL_INTERFACES\n${include}${driver}`;
    return { path: "goldleaf-driver.cpp", code };
  },
  include: /#\s*include\s*[<"](.*\/)?catch\w*[./]/,
  looksLikeTests: (path, code) =>
    isCppSource(path) &&
    !path.includes("amalgamated") &&
    /^\s*(CATCH_)?((TEMPLATE_(\w+_)?)?TEST_CASE|SCENARIO)(_METHOD)?\s*\(/m.test(code),
  // A source that holds Catch2 itself defines AutoReg, so there only the macros' variables show its tests.
  holdsTests: (symbols) => / U Catch::AutoReg::AutoReg\(|::autoRegistrar\d/.test(symbols),
  setsUp: (symbols) =>
    /Catch::(getMutableRegistryHub\(|RegistrarForTagAliases|ExceptionTranslatorRegistrar|ListenerRegistrar)/.test(
      symbols,
    ),
  list: (project) => ({ argv: driverArguments(project), variable: `GOLDLEAF_LIST=${resultsPath}` }),
  readList,
  select: (test, project) => ({
    // Only the first failure is shown, and a loop of them could make the report too large to be read.
    argv: [...driverArguments(project), "--abortx", "100", "--out", resultsPath],
    files: requestFile(requestFor(test)),
  }),
  readReport,
  filter: ({ name }) => name.replace(/[\\,[\]"~*]|^-/g, "\\$&"),
  plainArguments: '--order decl --reporter xml --out "$results"',
};

export const catch2: Framework = {
  name: "catch2",
  title: "Catch2",
  ...cppFramework(rules),
  needs(provided) {
    const compiler = needsProgram("g++", "g++");
    if (amalgamatedIn(provided) || headerIn(provided)) return [compiler];
    const other = (version: number, files: string) =>
      `Your system's package may be of another version. If it is not ${version}, put ${files} among the provided files, or name an install with --toolchain.`;
    return [
      compiler,
      usesLibrary(provided)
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
};
