// Builds tests in C++. Each provided source whose object registers tests becomes a program.

import { fileEntry, type Tree } from "@goldleaf/base";
import { join as joinWords, quote } from "shlex";
import { type Compiled, compileShared } from "./cpp-objects.ts";
import { shellDefinitions } from "./cpp-options.ts";
import { type BuildRules, type CppSources, cppSources, isHeader } from "./cpp-sources.ts";
import { driversOf, programOf, unbuiltIn } from "./drivers.ts";
import type { Project, Suite } from "./framework.ts";
import { whereObject } from "./native-stack.ts";

export async function buildCppTests(
  project: Project,
  rules: BuildRules,
): Promise<Required<Pick<Suite, "program" | "unbuilt" | "testFiles">>> {
  const sources = cppSources(project, rules);
  const given: Compiled[] = [];
  for (const path of sources.given) given.push(await compileShared(path, project, rules));
  const tests = given.filter((source) => holdsTests(source, sources, rules));
  const helpers = given.filter((source) => !tests.includes(source));
  const testFiles = pathsOf(tests);
  const main = sources.mainFor(testFiles, pathsOf(helpers));
  const driver = rules.driver?.(project);
  const ourMain = main ? [await compileShared(main, project, rules)] : [];
  const ourDriver = driver ? [await compileShared(driver, project, rules)] : [];

  const added: Tree = new Map([...driversOf("native"), ...(await whereObject(project))]);
  const all = [...given, ...ourMain, ...ourDriver];
  const pathOfObject = (source: Compiled) => `.goldleaf/given${all.indexOf(source)}.o`;
  for (const source of all) if (source.object) added.set(pathOfObject(source), source.object);
  const objectsOf = (some: Compiled[]) =>
    some.flatMap((source) => (source.object ? pathOfObject(source) : [])).join(" ");
  const errors = [...ourMain, ...helpers].flatMap(({ failure }) => failure ?? []);
  if (errors.length > 0) added.set(".goldleaf/errors", fileEntry(errors.join("\n")));

  const mains = [...helpers.filter(({ path }) => sources.hasMain(path)), ...ourMain];
  function linkLine(test: Compiled): string {
    const setUps = helpers.filter(
      (helper) => !mains.includes(helper) && rules.setsUp(helper.symbols, test.symbols),
    );
    const preferred = sources
      .preferredBy(test.path)
      .map((path) => sources.wanted.indexOf(path) + 1);
    const objects = objectsOf([test, ...mains, ...setUps]);
    return `link_tests ${joinWords([programOf(test.path, project), objects, test.path, preferred.join(" ")])}`;
  }
  const linked = tests.filter(({ object }) => object);
  const line = `${shellDefinitions(project, rules)}
. .goldleaf/link.sh
given="${objectsOf(helpers)}" last="${objectsOf(ourDriver)}"
headers=${quote([...sources.files.keys()].filter(isHeader).join(" ") || "/dev/null")}
compile_own ${joinWords(sources.wanted)}
compile_extra ${joinWords(sources.extra)}
${linked.map(linkLine).join("\n")}
rm -f .goldleaf/given*.o .goldleaf/*.a`;
  const program = project.programWith(added, line);
  const unbuilt = linked.length > 0 ? await unbuiltIn(program, testFiles) : new Map();
  // No test can run without the driver, although its program links.
  for (const { path, failure = ourDriver[0]?.failure } of tests)
    if (failure !== undefined) unbuilt.set(path, failure);
  return { program, unbuilt, testFiles };
}

/**
 * A source that does not compile has no symbols to inspect, so its text decides. It must not be
 * overlooked if it uses the framework.
 */
function holdsTests(source: Compiled, sources: CppSources, rules: BuildRules): boolean {
  const { path, object, symbols, inputs } = source;
  if (sources.isKnown(path)) return true;
  if (object) return rules.holdsTests(symbols);
  if (sources.isIncluded(path)) return false;
  if (rules.looksLikeTests(path, sources.textOf(path))) return true;
  return (
    sources.isDiscovery && [...inputs.values()].some((bytes) => rules.include.test(`${bytes}`))
  );
}

const pathsOf = (sources: Compiled[]) => sources.map(({ path }) => path);
