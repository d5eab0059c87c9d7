// Imports a Gradescope autograder. Its scripts can be any shell code, so they are searched for the
// usual commands and never run.

import { posix } from "node:path";
import { below, cut, escapeRegExp, fileEntry, partOf, type Tree, textOf } from "@goldleaf/base";
import { filesUsedBy, languageOf, namesIn } from "#languages";
import { isSource, languageFor, pathsOfVersions } from "./course.ts";
import { dependenciesOf } from "./dependencies.ts";
import { isDocument } from "./names.ts";
import type { Course, Importer } from "./plan.ts";
import { librariesOf } from "./project.ts";
import { commandsIn, isBuild, isInstall, plainWords } from "./shell-lines.ts";
import { findUnitTests, type UnitTests, unitTestGroups } from "./unit-tests.ts";

export const gradescope: Importer = (whole) => {
  const script = [...whole.tree.keys()].find((path) => /^([^/]+\/)?run_autograder$/.test(path));
  if (script === undefined) return undefined;
  const course = script.includes("/")
    ? { ...whole, tree: below(whole.tree, posix.dirname(script)) }
    : whole;
  const { tree } = course;
  const runner = [...tree.keys()].find(
    (path) =>
      path.endsWith(".py") &&
      /JSONTestRunner\(/.test(textOf(tree, path)) &&
      !path.includes("gradescope_utils/"),
  );
  const found = findUnitTests(course, runner && "unittest") ?? findUnitTests(course);
  if (found === undefined) return undefined;
  const commands = commandsOfScript("run_autograder", tree);
  const copied = copiedPaths(commands, course, found);
  const language = languageFor(course, [
    ...copied.keys(),
    ...(copied.size > 0 ? [] : pathsOfVersions(course)),
  ]);
  const work: Tree = new Map(
    [...copied].flatMap(([name, place]) =>
      tree.has(place) ? [[name, tree.get(place) ?? fileEntry("")] as const] : [],
    ),
  );

  const discovered = /discover\(\s*["']([^"']*)/
    .exec(textOf(tree, runner ?? ""))?.[1]
    ?.replace(/^(\/autograder\/source|\.)\/?/, "");
  const isRun = (path: string) =>
    discovered === undefined || (path.startsWith(discovered) && /(^|\/)test[^/]*$/.test(path));
  const testFiles = found.testFiles.filter((path) => path !== runner && isRun(path));
  const isLeft = (path: string) =>
    path === runner ||
    [...copied.values()].includes(path) ||
    (found.testFiles.includes(path) && !testFiles.includes(path));
  const tests = {
    ...found,
    testFiles,
    hidden: found.hidden.filter(isRun),
    tree: withLocalPaths(partOf(withWhatTheyUse(found, tree), (path) => !isLeft(path))),
  };
  const usual = /JSONTestRunner\([^)]*(?<![\w])visibility\s*=\s*["'](?!visible)(\w+)/.exec(
    textOf(tree, runner ?? ""),
  )?.[1];
  const code = testFiles.map((path) => textOf(tests.tree, path)).join("\n");
  const isScoringKnown = runner !== undefined || /@(GradedTest|weight|partial_credit)\b/.test(code);
  const planned = unitTestGroups(tests, usual || !isScoringKnown ? { hidden: true } : {});

  const steps = tests.framework.compiles
    ? []
    : buildSteps(commands, code, [...copied.keys()], course);
  const build = steps.join(" && ") || undefined;
  // Unless the script stops at a failed build, the tests that do not need that build still earn points.
  const goesOn =
    (steps.length > 1 || /\bmake\b/.test(build ?? "") || code.includes("check_submitted_files(")) &&
    build !== undefined &&
    !/\bset -\w*e|^#!.* -e|\bexit\b|&&/m.test(textOf(tree, "run_autograder"));
  // The build then never fails, so a note shows the student what the compiler says.
  const compiles = { keys: { name: "compiles", points: 0, command: build } };
  const dependencies = dependenciesOf(
    commandsIn(textOf(tree, "setup.sh")).filter(isInstall),
    course,
  );
  const isUnderstood = (command: string) =>
    /^(cd|set|echo|mkdir|chmod|mvn|gradle|javac?|rm -r?f|cp .*\/autograder\/submission)\b/.test(
      command,
    ) ||
    isBuild(command) ||
    (runner !== undefined && command.includes(posix.basename(runner))) ||
    (/^((ba)?sh )?(\.\/)?\S+\.sh\b/.test(command) && tests.framework.compiles);
  const unrun = commands.filter((command) => !isUnderstood(command));
  const outside = [...new Set(namesIn(code, /["'](\.\.\/[\w./-]+|\/autograder\/[\w./-]+)/g))];
  return {
    origin: "a Gradescope autograder",
    language: language?.name ?? tests.framework.language,
    submission: {
      files: copied.size > 0 ? [...copied.keys()] : undefined,
      build: goesOn ? [...steps, "true"].join("; ") : build,
    },
    packages: dependencies.packages,
    groups: goesOn ? [compiles, ...planned.groups] : planned.groups,
    files: new Map([...planned.files, ...dependencies.files]),
    provided: partOf(
      tree,
      (path) => /^makefile$/i.test(path) && !copied.has(path) && /\bmake\b/.test(build ?? ""),
    ),
    work,
    read: [...tests.tree.keys(), "run_autograder", "make_autograder.sh", runner ?? ""].map((path) =>
      posix.join(posix.dirname(script), path),
    ),
    notCarried: [
      ...(unrun.length > 0
        ? [
            `These commands of run_autograder are not run: ${cut(unrun.map((command) => `\`${cut(command, 80)}\``).join(", "), 400)}. If the tests need what it makes, put that in DIR/tests/, or the line in \`submission.build\`.`,
          ]
        : []),
      ...(isScoringKnown
        ? []
        : [
            "The autograder gives points and hides tests in a way of its own, which the import cannot read. So each test is worth 1, and the whole group is hidden until you publish with --release. Set its `weights` and `points`.",
          ]),
      ...outside.map(
        (path) =>
          `The tests use ${path}, which lies outside their folder. Put those files in DIR/tests/, and change that path in the tests there.`,
      ),
      ...found.testFiles
        .filter((path) => path !== runner && !isRun(path))
        .map((path) => `${path} has tests that ${runner} does not run, so it is left out.`),
      ...(usual
        ? [
            `${runner} makes tests "${usual}" by default, so the whole group is hidden until you publish with --release. Give any that must show sooner a group of their own.`,
          ]
        : []),
      ...(runner && discovered === undefined
        ? [
            `${runner} puts its own suite together, and Goldleaf runs the tests that it finds in the files. If those are not the same, copy it to DIR/tests/, make it write to sys.argv[1], and use \`tests: python3 ${runner} {results}\`.`,
          ]
        : []),
      ...(/@leaderboard/.test(code)
        ? ["Goldleaf has no leaderboard. Those tests run, and earn only what their @weight says."]
        : []),
      ...planned.notCarried,
      ...dependencies.notCarried,
      ...librariesOf(course),
    ],
  };
};

/**
 * Lists a script's commands, including those of a script that it starts if that one only copies and
 * builds.
 */
const commandsOfScript = (path: string, tree: Tree): string[] =>
  commandsIn(textOf(tree, path)).flatMap((command) => {
    const inner = commandsIn(
      textOf(tree, /^(?:(?:ba)?sh )?(?:\.\/)?([\w-]+\.sh)$/.exec(command)?.[1] ?? ""),
    );
    return inner.length > 0 &&
      inner.every(
        (innerCommand) => isBuild(innerCommand) || /^(cp|cd|set|mkdir) /.test(innerCommand),
      )
      ? inner
      : command;
  });

/** Maps the path of each file in a submission to its path in the autograder. */
function copiedPaths(commands: string[], course: Course, tests: UnitTests): Map<string, string> {
  const copies = commands.flatMap((command) => {
    const [tool, ...words] =
      plainWords(command.replaceAll("*", "STAR"))?.filter((word) => !word.startsWith("-")) ?? [];
    const target = (words.pop() ?? "").replace(/^\/autograder\/source\/?|^\.\/?/, "");
    const sources =
      tool === "cp" || tool === "mv"
        ? words.filter((word) => word.startsWith("/autograder/submission/"))
        : [];
    return sources
      .map((source) =>
        posix.extname(target) ? target : posix.join(target, posix.basename(source)),
      )
      .filter((path) => !path.includes("STAR") && posix.extname(path));
  });
  const checked = namesIn(
    tests.testFiles.map((path) => textOf(tests.tree, path)).join("\n"),
    /check_submitted_files\(\[([^\]]*)/g,
  ).flatMap((list) => namesIn(list, /["']([^"']+)/g));
  // If the script copies the whole submission, the students' files are taken to be those that the tests
  // import.
  const imported = [...course.tree.keys()].filter(
    (path) =>
      isSource(path) &&
      !tests.tree.has(path) &&
      tests.testFiles.some((file) => filesUsedBy(file, textOf(tests.tree, file))(path)),
  );
  const paths =
    [
      copies,
      checked,
      imported.filter(
        (path) => course.versions.length === 0 || pathsOfVersions(course).includes(path),
      ),
    ].find((some) => some.length > 0) ?? [];
  // Only an import in Python depends on the folder that a file lies in.
  return new Map(paths.map((path) => [path.endsWith(".py") ? path : posix.basename(path), path]));
}

/** Adds the files that the tests use, since on Gradescope they can reach the whole autograder. */
function withWhatTheyUse({ tree: own, framework }: UnitTests, all: Tree): Tree {
  const found = new Set(own.keys());
  const isCompiledWithTests = (path: string) => framework.compiles && isSource(path);
  for (const user of found) {
    const code = languageOf(user) ? textOf(all, user) : "";
    const uses = filesUsedBy(user, code);
    const isInNamedFolder = (path: string) =>
      path.includes("/") &&
      new RegExp(`["'/]${escapeRegExp(path.split("/")[0] as string)}["'/]`).test(code);
    for (const path of all.keys())
      if (
        !isDocument(path) &&
        !/^(\.|run_autograder$)/.test(path) &&
        (isCompiledWithTests(path) || uses(path) || isInNamedFolder(path))
      )
        found.add(path);
  }
  return new Map([...own, ...partOf(all, (path) => found.has(path))]);
}

/** Rewrites the paths of both Gradescope folders to the folder that the tests run in. */
const withLocalPaths = (tree: Tree): Tree =>
  new Map(
    [...tree].map(([path, entry]) => {
      const code = languageOf(path) ? textOf(tree, path) : "";
      const local = code.replace(/\/autograder\/(source|submission)\b/g, ".");
      return [
        path,
        local === code ? entry : fileEntry(local, entry.kind === "file" && entry.executable),
      ];
    }),
  );

/** The script's own build commands, or else commands that build the programs which the tests start. */
function buildSteps(
  commands: string[],
  testCode: string,
  files: string[],
  course: Course,
): string[] {
  const own = commands
    .filter((command) => isBuild(command) && !command.startsWith("chmod"))
    .map((command) => command.replace(/\/autograder\/(source|submission)\//g, ""));
  const started = files.filter((path) => testCode.includes(`./${posix.parse(path).name}`));
  const guessed = started.flatMap(
    (path) =>
      languageFor(course, [path])
        ?.build?.(path)
        .replace("-o main", `-o ${posix.parse(path).name}`) ?? [],
  );
  return own.length > 0 ? own : guessed;
}
