// The line with which a student builds and runs one test in C++.

import { join as joinWords, quote } from "shlex";
import type { Instrument } from "#instruments";
import { cppOptions, firstDefinitionWins } from "./cpp-options.ts";
import { writeSource } from "./cpp-plain.ts";
import { type BuildRules, cppSources, mainMacroLine } from "./cpp-sources.ts";
import type { UnitTest } from "./events.ts";
import type { ProjectFiles } from "./framework.ts";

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
  const inputs = joinWords(paths.map((path) => (isC(path) ? `${path}.o` : path)));
  const builds = [
    ...paths.filter(isC).map((path) => `${c} -g -c ${quote(path)} -o ${quote(`${path}.o`)}`),
    `${cpp} -g ${inputs} ${firstDefinitionWins} ${libraries} -o .tests`,
  ];
  return [
    ...(main ? [writeSource(main)] : []),
    ...builds.map((build) => `${build} ${instrument?.options(build, new Map()) ?? ""}`.trimEnd()),
    joinWords([...(instrument?.run(true) ?? []), "./.tests", rules.filter(test)]),
  ].join(" && ");
}
