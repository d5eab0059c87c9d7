// Imports a GitHub Classroom repository. Its tests of output become cases, and the others become unit
// tests or commands.
import { posix } from "node:path";
import { fileEntry, GraderError, groupBy, partOf, type Tree, under } from "@goldleaf/base";
import { quote } from "shlex";
import { stringify } from "yaml";
import { isTestPath } from "#intake";
import { type Setups, setupsOf } from "./classroom-setup.ts";
import { type ClassroomTest, readClassroom, withPoints } from "./classroom-tests.ts";
import { isSource, languageFor, pathsOfVersions } from "./course.ts";
import { dependenciesOf } from "./dependencies.ts";
import { freshName, isProgram } from "./names.ts";
import type { Importer, PlannedGroup } from "./plan.ts";
import { librariesOf } from "./project.ts";
import { runnerOf } from "./runner-lines.ts";
import { plainWords } from "./shell-lines.ts";
import { findUnitTests, secretsIn, skippedIn } from "./unit-tests.ts";

export const classroom: Importer = (course) => {
  const read = readClassroom(course);
  if (read === undefined) return undefined;
  const { tree } = course;
  const all = withPoints(read.tests);
  if (all.length === 0) throw new GraderError(`${course.place}: ${read.origin} has no test`);

  const names = new Set<string>();
  const files: Tree = new Map();
  const notCarried = [...read.notCarried];
  const unitGroups = new Map<ClassroomTest, PlannedGroup>();
  for (const test of all.filter(({ golden, input }) => golden === "" && input === "")) {
    const runner = runnerOf(test.run, tree);
    const found = runner && findUnitTests({ tree, versions: [] }, runner.tests);
    if (!runner || !found) continue;
    if (files.size === 0) notCarried.push(...skippedIn(found), ...librariesOf(course));
    for (const [path, entry] of under("tests", found.tree)) files.set(path, entry);
    const secret = secretsIn(found.tree, found.testFiles);
    const keys = {
      name: freshName(test.name, names),
      points: test.points,
      tests: runner.tests,
      provide: "tests",
      select: runner.select.length > 0 ? runner.select : undefined,
      secret: secret.length > 0 ? secret : undefined,
      allOrNothing: test.givesPartCredit ? undefined : true,
      // Classroom's limit is for the whole command. Each test is capped at a minute, so that one
      // endless loop does not use it all.
      totalSeconds: test.seconds,
      limits: { seconds: Math.min(test.seconds, 60) },
    };
    unitGroups.set(test, { keys });
  }

  const others = all.filter((test) => !unitGroups.has(test));
  const setups = setupsOf(others, all);
  const withOutput = others.filter(({ golden }) => golden !== "");
  const run = commonestRun(withOutput, setups);
  const caseGroups = new Map(
    [...groupBy(withOutput, ({ seconds }) => seconds).values()].map((same) => [
      same[0],
      caseGroup(same, freshName(nameOfCases(same, withOutput), names), run, setups, files),
    ]),
  );
  const groups = all.flatMap(
    (test) =>
      unitGroups.get(test) ??
      caseGroups.get(test) ??
      (test.golden === "" ? commandGroup(test, freshName(test.name, names), setups) : []),
  );

  const lines = others.map((test) => `${test.setup} ${test.run}`).join("\n");
  const provided = harnessOf(tree, lines);
  const work = partOf(
    tree,
    (path) =>
      !/^\.(?!gitignore)/.test(path) &&
      !provided.has(path) &&
      !files.has(`tests/${path}`) &&
      !isProgram(tree, path),
  );
  const language = languageFor(course, [...work.keys(), ...pathsOfVersions(course)]);
  // A language's own build could fail code that the tests' lines build in another way.
  const isHarmless = !language?.build || setups.build !== undefined || others.length === 0;
  const dependencies = dependenciesOf(setups.installs, course);
  if (!read.tests.some(({ points }) => points))
    notCarried.push("The tests have no points, so each is worth 1. Change `points` if you like.");
  for (const { name } of read.tests.filter(({ run }) => run === ""))
    notCarried.push(`The test "${name}" has no command, so it is left out, with its points.`);
  if (/\b(gradlew?|mvnw?|npm|npx|yarn)\b/.test(lines))
    notCarried.push(
      "Some commands start a tool that downloads what it needs, and there is no network while grading. Put a framework's name in `tests` in their place, or provide what they download.",
    );
  return {
    origin: read.origin,
    language: isHarmless ? language?.name : undefined,
    submission: { build: setups.build, run },
    groups,
    files: new Map([...files, ...dependencies.files]),
    provided,
    work,
    isWorkHandedOut: true,
    read: [...tree.keys()].filter((path) => /^\.github\/(classroom|workflows)\//.test(path)),
    notCarried: [...notCarried, ...dependencies.notCarried],
  };
};

/** The files that the test commands use to judge. A student's own copies of these must not be used. */
function harnessOf(tree: Tree, lines: string): Tree {
  if (lines === "") return new Map();
  const hasTestTarget = (path: string) =>
    /^makefile$/i.test(path) && /\bmake\b.*\b(test|check)/.test(lines);
  const isAnswer = (path: string) =>
    !isSource(path) && /expected|\.(in|out|ans)$|input/i.test(path) && lines.includes(path);
  return partOf(
    tree,
    (path) =>
      (!path.startsWith(".") ||
        (lines.includes(`${posix.dirname(path)}/`) && isTestPath(path) && path.includes("/"))) &&
      !isProgram(tree, path) &&
      (isTestPath(path) || hasTestTarget(path) || isAnswer(path)),
  );
}

/** What a setup prints is no part of the test's output. */
function lineOf(test: ClassroomTest, { own }: Setups): string {
  const setup = own.get(test);
  return setup
    ? `(${setup}) < /dev/null >&2 && ${/[;\n]|\|\|/.test(test.run) ? `(${test.run})` : test.run}`
    : test.run;
}

/** The most common command among the tests that need no shell. */
function commonestRun(tests: ClassroomTest[], setups: Setups): string | undefined {
  const lines = tests.map((test) => lineOf(test, setups)).filter(plainWords);
  return [...groupBy(lines, String)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

function commandGroup(test: ClassroomTest, name: string, setups: Setups): PlannedGroup {
  const setup = setups.own.get(test);
  const run = test.input ? `printf %s ${quote(test.input)} | (${test.run})` : test.run;
  const command = setup
    ? `${/[;\n]|\|\||\bcd /.test(setup) ? `(${setup})` : setup} && ${/[;\n]|\|\|/.test(run) ? `(${run})` : run}`
    : run;
  return {
    keys: {
      name,
      points: test.points ?? 0,
      command,
      limits: test.seconds === 60 ? undefined : { seconds: test.seconds },
    },
  };
}

/**
 * Names a group of cases. Tests with different time limits become separate groups, each named after the
 * words that its tests' names start with.
 */
function nameOfCases(tests: ClassroomTest[], all: ClassroomTest[]): string {
  if (tests.length === all.length) return "output";
  const [first = [], ...others] = tests.map(({ name }) => name.split(/[\s:_-]+/));
  const end = first.findIndex((word, at) => others.some((words) => words[at] !== word));
  const shared = first.slice(0, end === -1 ? undefined : end).join(" ");
  return /^(tests?|t)?$/i.test(shared) ? `output within ${tests[0]?.seconds} s` : shared;
}

/** Adds the folders of the cases to `files`. */
function caseGroup(
  tests: ClassroomTest[],
  name: string,
  usualRun: string | undefined,
  setups: Setups,
  files: Tree,
): PlannedGroup {
  const [compare] =
    [...groupBy(tests, ({ compare }) => compare)].sort(([, a], [, b]) => b.length - a.length)[0] ??
    [];
  const [folder, names] = [
    name === "output" ? "cases" : `cases-${name.replaceAll(" ", "-")}`,
    new Set<string>(),
  ];
  const weights = tests.map((test) => {
    const [own, run] = [freshName(test.name, names), lineOf(test, setups)];
    const keys = {
      run: run === usualRun ? undefined : run,
      compare: test.compare === compare ? undefined : test.compare,
    };
    if (test.input) files.set(`${folder}/${own}/stdin`, fileEntry(test.input));
    if (keys.run || keys.compare)
      files.set(`${folder}/${own}/case.yaml`, fileEntry(stringify(keys, { lineWidth: 0 })));
    files.set(`${folder}/${own}/expected/stdout`, fileEntry(test.golden));
    return [own, test.points ?? 0] as const;
  });
  const points = Math.round(weights.reduce((sum, [, weight]) => sum + weight, 0) * 100) / 100;
  const isEven = new Set(weights.map(([, weight]) => weight)).size === 1;
  return {
    keys: {
      name,
      points,
      cases: folder,
      compare,
      weights: isEven ? undefined : Object.fromEntries(weights),
      limits: { seconds: tests[0]?.seconds },
    },
  };
}
