// The commands that run tests with javac and JUnit's own console launcher.

import { filesOf, groupBy } from "@goldleaf/base";
import { join as joinWords, quote } from "shlex";
import { classNameOf, filesUsedBy, languageOf } from "#languages";
import type { ReportedTest } from "#model";
import type { UnitTest } from "./events.ts";
import type { PlainCommand, PlainResult, ProjectFiles } from "./framework.ts";
import { isJavaSource, quickStart, sourcesIn } from "./java-build.ts";
import { classPathOf, resources } from "./java-class-path.ts";
import { isFailure } from "./reported-parents.ts";

const launcher = "org.junit.platform.console.ConsoleLauncher";

/** These are not taken from `testFiles`, since the plain command is what checks that list. */
const providedSources = ({ groupFiles }: ProjectFiles) => groupFiles.filter(isJavaSource);

/**
 * The provided files are compiled again into a folder of their own, so that the launcher does not find
 * the student's tests.
 */
export function plainJunit(project: ProjectFiles): PlainCommand {
  const javac = `javac -J${quickStart} -g -encoding UTF-8 -cp "$path"`;
  const programs = programsIn(project);
  const without = programs.map((path) => ` ! -path ${quote(`./${path}`)}`).join("");
  const options = [
    ...["--scan-classpath", ".test-classes", "--include-classname", ".*", "--details", "none"],
    ...["--exclude-engine", "junit-platform-suite"],
    ...suitesIn(project).flatMap((name) => ["--exclude-classname", name]),
  ];
  return {
    line: [
      `path=${quote(`.test-classes:.classes:${classPathOf(project)}`)}`,
      `find . -name '*.java' ! -name module-info.java${without} -exec ${javac} -d .classes {} +`,
      `${javac} -d .test-classes ${joinWords(providedSources(project).filter((path) => !programs.includes(path)))}`,
      `java -ea -cp "$path:${resources}" ${launcher} ${joinWords(options)} --reports-dir {results}/`,
    ].join(" && "),
    keyOf: ({ id }) => keyOfId(id),
    resultsIn: (reported) => resultsIn(reported, project),
  };
}

/**
 * Finds the provided programs that the tests do not use, such as a benchmark. They are not compiled,
 * because they may need a library that is not installed. If one does hold a test, the guard says that
 * this command does not report it.
 */
function programsIn(project: ProjectFiles): string[] {
  const programs = providedSources(project).filter((path) => {
    const code = `${filesOf(project.tree).get(path)}`;
    return /\bvoid\s+main\s*\(/.test(code) && !code.includes("junit");
  });
  const needed = programs.length > 0 ? sourcesWithout(programs, project) : [];
  return programs.filter((path) => !needed.includes(path));
}

/** Finds the suite classes, which would only run other classes' tests a second time. */
function suitesIn(project: ProjectFiles): string[] {
  return providedSources(project).flatMap((path) => {
    const code = `${filesOf(project.tree).get(path)}`;
    return /@[\w.]*SuiteClasses\b/.test(code) && !/@[\w.]*Test\b/.test(code)
      ? classNameOf(path, code)
      : [];
  });
}

/** A test of JUnit 4 has another id in each suite that lists it, but the last part is the same. */
const keyOfId = (id: string[]) =>
  id[0] === "[engine:junit-vintage]" ? (id.at(-1) as string) : id.join("/");

const idOf = ({ uniqueId = "" }: ReportedTest) => uniqueId.split("/");

/** The launcher also reports a class or a factory that turns out to have no tests. */
const isEmptyContainer = (test: ReportedTest) =>
  test.outcome === "passed" &&
  /^\[(engine|class|nested-class|runner|test-factory|test-template|dynamic-container):/.test(
    idOf(test).at(-1) as string,
  );

function resultsIn(reported: ReportedTest[], { own }: ProjectFiles): PlainResult[] {
  // A provided suite may list a class of the student's own tests.
  const isOwn = (test: ReportedTest) => {
    const name = /\(([^()$]+)[^()]*\)\]$/.exec(idOf(test).at(-1) as string)?.[1];
    const source = `/${name?.replaceAll(".", "/")}.java`;
    const isListed =
      test.uniqueId?.includes("/[runner:") && !test.uniqueId.includes(`[runner:${name}`);
    return isListed && [...own.keys()].some((path) => `/${path}`.endsWith(source));
  };
  const tests = reported.filter((test) => !isEmptyContainer(test) && !isOwn(test));
  return [...groupBy(tests, (test) => keyOfId(idOf(test)))].flatMap(([key, same]) => {
    // A suite of JUnit 3 runs a test for a second time, which can fail on what the first time left behind.
    const runs = [...groupBy(same, (test) => idOf(test)[1]).values()];
    const run = runs.find((results) => !results.some(isFailure)) ?? same;
    return run.map(({ name, class: className, outcome, message }) => ({
      key,
      name: `${className}.${name.replace(/\(\)$/, "")}`,
      outcome,
      message,
    }));
  });
}

export function tryJunit({ id, file }: UnitTest, project: ProjectFiles): string {
  const [, ...classes] = id.flatMap(
    (part) => /^\[(?:engine|class|nested-class|runner):(.*)\]$/.exec(part)?.[1] ?? [],
  );
  const method = id
    .flatMap(
      (part) =>
        /^\[(?:method|test-template|test-factory):(.*)\]$|^\[test:(\w+)/
          .exec(part)
          ?.slice(1)
          .find(Boolean) ?? [],
    )
    .at(-1);
  const selector = quote(`${classes.join("$")}#${decodeURIComponent(method ?? "")}`);
  // `*` is every jar in the student's folder, for a machine on which JUnit is not installed.
  const path = `${classPathOf(project, { isShort: true })}:*`;
  // The group's other files need not compile for this test to run.
  const others = project.testFiles.filter((other) => other !== file);
  return `javac -g -encoding UTF-8 -cp ${quote(path)} -d .classes ${joinWords(sourcesWithout(others, project))} && java -ea -cp ${quote(`.classes:${path}:${resources}`)} ${launcher} -m ${selector}`;
}

/** Lists all the sources, except those in `optional` that none of the rest uses. */
function sourcesWithout(optional: string[], project: ProjectFiles): string[] {
  const files = filesOf(project.tree);
  const sources = sourcesIn(project);
  const needed = new Set(sources.filter((path) => !optional.includes(path)));
  for (const user of needed) {
    const uses = filesUsedBy(user, `${files.get(user)}`);
    const declaredIn = (path: string) => languageOf(path)?.namesDeclared?.(`${files.get(path)}`);
    for (const path of sources)
      if (!needed.has(path) && uses(path, declaredIn(path))) needed.add(path);
  }
  return sources.filter((path) => needed.has(path));
}
