// The plain command of GoogleTest and Catch2. A source that looks like tests gets a program of its own, and
// every other provided source is part of each program. So it runs all the tests, whichever files hold them.

import type { Tree } from "@goldleaf/base";
import { join as joinWords, quote } from "shlex";
import { ownPath, patternsFor } from "#languages";
import { compileShared } from "./cpp-objects.ts";
import { shellDefinitions } from "./cpp-options.ts";
import { type BuildRules, cppSources, mainMacroLine, type Source } from "./cpp-sources.ts";
import type { PlainCommand, ProjectFiles } from "./framework.ts";

export const writeSource = ({ path, code }: Source): string =>
  `printf %b ${quote(code.replaceAll("\n", "\\n"))} > ${quote(path)}`;

/** With `runArguments`, a program runs all its tests and writes their results to `$results`. */
export function cppPlain(
  project: ProjectFiles,
  rules: BuildRules,
  runArguments: string,
): PlainCommand {
  const sources = cppSources(project, rules);
  const { given, wanted, textOf, hasMain, isIncluded } = sources;
  const tests = given.filter((path) => rules.looksLikeTests(path, textOf(path)));
  const others = given.filter((path) => !tests.includes(path));
  // A provided source with a `main` of its own is linked like the student's code, which is only if the
  // tests need a part of it.
  const isSpare = (path: string) =>
    isIncluded(path) || (!hasMain(path) && /\bmain\s*\(/.test(textOf(path)));
  const helpers = others.filter((path) => !isSpare(path));
  const main = sources.mainFor(tests, helpers);
  const shared = [...(main ? [main.path] : []), ...helpers];
  const objects = (paths: string[]) => joinWords(paths.map((path) => `${path}.o`));

  function compileLine(path: string): string {
    const [source, object, copy] = [path, `${path}.o`, `${path}.cxx`].map(quote);
    if (!mainMacroLine(rules)?.test(textOf(path)))
      return `${library.includes(path) ? "compile_part" : "compile"} ${source} ${object}`;
    return `{ sed '/define.*${rules.mainMacro}/s/.*//' ${source} > ${copy} && compile ${copy} ${object}; }`;
  }
  function runLine(test: string): string {
    const preferred = sources.preferredBy(test).filter((path) => !isIncluded(path));
    return `run ${objects([test, ...shared, ...(wanted.length > 1 ? preferred : [])])}`;
  }
  // The student's code is compiled first, so that no time is spent on compiling the tests if it fails.
  const required = sources.isDiscovery ? [] : wanted.filter((path) => !isIncluded(path));
  const library = [...others.filter(isSpare), ...wanted];
  const passedOver = [...tests, ...shared, ...library].map(quote).join(" | ");

  const lines = [
    shellDefinitions(project, rules),
    ...required.map((path) => `${compileLine(path)} || exit`),
    ...tests.map((path) => `${compileLine(path)} && built=yes`),
    ...(tests.length > 0 ? ['[ "$built" ] || exit'] : []),
    ...(main ? [writeSource(main)] : []),
    ...[...shared, ...library.filter((path) => !required.includes(path))].map(
      (path) => `[ -e ${objects([path])} ] || ${compileLine(path)}`,
    ),
    `add() { [ -e "$1" ] && ar qcs code.a "$1"; }`,
    `ar qcs code.a; for object in ${objects(library)}; do add "$object"; done`,
    `for source in ${patternsFor([...wanted, ...sources.extra, "more.cpp"])}; do`,
    `  case $source in ${passedOver}) ;; *) [ -e "$source" ] && compile_part "$source" "$source.o" && add "$source.o" ;; esac`,
    "done",
    "run() {",
    "  results={results}/$((count += 1)).xml",
    `  g++ -o .tests "$@" code.a $libraries && ./.tests ${runArguments}`,
    "}",
    ...(tests.length > 0 ? tests.map(runLine) : [`run ${objects(shared)}`]),
  ];
  return {
    line: lines.join("\n"),
    advice:
      'The line builds all that it needs. If no other group runs the submission, also write `submission: { build: "true" }`.',
    async prebuilt(buildable) {
      const made: Tree = new Map();
      for (const source of [...(main ? [main] : []), ...helpers]) {
        const { path, object } = await compileShared(source, buildable, rules);
        if (object) made.set(`${path}.o`, object);
      }
      return made;
    },
    keyOf: ({ name }) => name.trim(),
    resultsIn: (reported) =>
      reported
        .filter(({ file = "" }) => !project.own.has(ownPath(file)))
        .map((test) => ({ ...test, name: fullName(test), key: fullName(test) })),
  };
}

const fullName = (test: { name: string; class?: string }) =>
  test.class ? `${test.class}.${test.name}` : test.name;
