// The line with which a student builds and runs one test in C++.

import { filesOf } from "@goldleaf/base";
import { join as joinWords, quote } from "shlex";
import type { Instrument } from "#instruments";
import { cppOptions, firstDefinitionWins } from "./cpp-options.ts";
import { writeSource } from "./cpp-plain.ts";
import { type BuildRules, cppSources, isHeader, mainMacroLine } from "./cpp-sources.ts";
import type { UnitTest } from "./events.ts";
import type { ProjectFiles } from "./framework.ts";

/** Only some linkers know this option, and the line must work on a Mac too. */
const whereKnown = `$(ld -v 2>&1 | grep -q GNU && echo ${firstDefinitionWins})`;

/** A function's body or a variable, which each source that includes the header then defines again. */
const definition =
  /^(?!(inline|static|template|class|struct|enum|union|namespace|typedef|using|extern|const|constexpr|public|private|protected)\b)[A-Za-z_][^\n(;]*(\([^;{]*\{|=|\s\w+(\[.*\])?;)/m;

/** One command compiles all that the test's file needs, in the order in which grading links it. */
export function cppTryIt(
  test: UnitTest,
  project: ProjectFiles,
  rules: BuildRules & { filter(test: UnitTest): string },
  instrument?: Instrument["tryIt"],
): string {
  const sources = cppSources(project, rules);
  const { textOf, hasMain } = sources;
  const helpers = sources.given.filter(
    (path) => !sources.isKnown(path) && !rules.looksLikeTests(path, textOf(path)),
  );
  const asksForMain = (path: string) => mainMacroLine(rules)?.test(textOf(path)) === true;
  const mains = helpers.filter((path) => hasMain(path) || asksForMain(path));
  const main =
    mains.length > 0 || asksForMain(test.file) ? undefined : sources.mainFor([test.file], []);
  const own = [...sources.preferredBy(test.file), ...sources.wanted, ...sources.extra];
  const rest = [...helpers, ...own.filter((path) => !project.strays.includes(path))].filter(
    (path) => !sources.isIncluded(path),
  );
  const paths = [...new Set([test.file, ...(main ? [main.path] : mains), ...rest])];

  const { c, cpp, libraries } = cppOptions(project, rules);
  const isC = (path: string) => path.endsWith(".c");
  // A `main` of the student's own would clash with that of the tests.
  const isRenamed = (path: string) =>
    rest.includes(path) && !mains.includes(path) && /\bmain\s*\(/.test(textOf(path));
  const apart = paths.filter((path) => isC(path) || isRenamed(path));
  const inputs = joinWords(paths.map((path) => (apart.includes(path) ? `${path}.o` : path)));
  const headers = [...filesOf(project.tree)].filter(
    ([path]) => isHeader(path) && project.own.has(path),
  );
  const mayClash =
    rest.filter((path) => !mains.includes(path)).length > 1 ||
    headers.some(([, bytes]) => definition.test(`${bytes}`));
  const builds = [
    ...apart.map(
      (path, at) =>
        `${isC(path) ? c : cpp} -g${isRenamed(path) ? ` -Dmain=main_${at + 1}` : ""} -c ${quote(path)} -o ${quote(`${path}.o`)}`,
    ),
    `${cpp} -g ${inputs} ${mayClash ? `${whereKnown} ` : ""}${libraries} -o .tests`,
  ];
  return [
    ...(main ? [writeSource(main)] : []),
    ...builds.map((build) => `${build} ${instrument?.options(build, new Map()) ?? ""}`.trimEnd()),
    joinWords([...(instrument?.run(true) ?? []), "./.tests", rules.filter(test)]),
  ].join(" && ");
}
