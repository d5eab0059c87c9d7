// Imports numbered tests as OSTEP's projects have them: N.run is a shell line, and N.out, N.err and
// N.rc are its expected results.

import { posix } from "node:path";
import { compareNames, fileEntry, partOf, type Tree, textOf, under } from "@goldleaf/base";
import { quote } from "shlex";
import { stringify } from "yaml";
import { isHiddenPath } from "#disclosure";
import { namesIn } from "#languages";
import { isSource, languageFor, pathsOfVersions } from "./course.ts";
import { freshName } from "./names.ts";
import type { Course, Importer, Plan } from "./plan.ts";
import { plainCall } from "./shell-lines.ts";

export const ostep: Importer = (course) => {
  const { tree } = course;
  const stems = [...tree.keys()]
    .flatMap((path) => /^((?:.*\/)?\d+)\.run$/.exec(path)?.[1] ?? [])
    .sort(compareNames);
  if (stems[0] === undefined) return undefined;
  const dirs = [...new Set(stems.map(posix.dirname))];
  const lineIn = (path: string) => textOf(tree, path).trim();
  const programs = [
    ...new Set(
      stems.flatMap((stem) =>
        namesIn(lineIn(`${stem}.run`), /(?:^|[\s;|&(])\.\/([\w-]+)(?=\s|$)/g),
      ),
    ),
  ];
  const [program = "main"] = programs;
  const isOfTester = (path: string) =>
    /(^|\/)(pre|\d+\.(run|out|err|rc|desc|pre|post|other))$/.test(path);
  const support = partOf(
    tree,
    (path) =>
      dirs.some((dir) => (dir === "." ? /^\d/.test(path) : path.startsWith(`${dir}/`))) &&
      !isOfTester(path),
  );
  const once = dirs.map((dir) => lineIn(posix.join(dir, "pre"))).find(Boolean) ?? "";

  const [files, names, used] = [new Map() as Tree, new Set<string>(), new Set<string>()];
  for (const stem of stems) {
    const [run, before] = [lineIn(`${stem}.run`), [once, lineIn(`${stem}.pre`)].filter(Boolean)];
    const words = [run, ...before].join(" ").split(/[\s;|&<>"']+/);
    const inputs = partOf(tree, (path) => words.includes(path) && /(^|\/)\d[^/]*$/.test(path));
    for (const path of inputs.keys()) used.add(path);
    const call =
      before.length === 0 && !run.includes("tests-out")
        ? plainCall(run, `./${program}`, inputs)
        : undefined;
    const exitCode = Number(lineIn(`${stem}.rc`)) || undefined;
    const keys = {
      ...(call
        ? { args: call.args.length > 0 ? call.args : undefined }
        : { run: shellLine(run, before) }),
      exitCode,
    };
    const own: Tree = new Map([
      ...partOf(inputs, (path) => path !== call?.stdin || call.args.includes(path)),
    ]);
    const copy = (from: string | undefined, to: string) =>
      from && tree.has(from) && own.set(to, tree.get(from) ?? fileEntry(""));
    copy(call?.stdin, "stdin");
    copy(`${stem}.out`, "expected/stdout");
    copy(`${stem}.err`, "expected/stderr");
    copy(`${stem}.other`, `expected/tests-out/${posix.basename(stem)}.other`);
    if (!own.has("expected/stdout")) own.set("expected/stdout", fileEntry(""));
    if (Object.values(keys).some(Boolean))
      own.set("case.yaml", fileEntry(stringify(keys, { lineWidth: 0 })));
    const name = freshName(
      `${posix.basename(stem)} ${lineIn(`${stem}.desc`).split("\n")[0]}`,
      names,
    );
    const folder = isHiddenPath(stem) ? "hidden-cases" : "cases";
    for (const [path, entry] of under(`${folder}/${name}`, own)) files.set(path, entry);
  }
  // One input file may name another, so every case gets the files that no test line names.
  const isNamedWithin = (path: string) =>
    [...support.keys()].some((other) => textOf(tree, other).includes(path));
  const work = partOf(
    tree,
    (path) => !support.has(path) && (isSource(path) || /^makefile$/i.test(path)),
  );
  const shared = partOf(support, (path) => !used.has(path) || isNamedWithin(path));
  const hiddenFiles = partOf(shared, isHiddenPath);
  const hiddenCount = stems.filter(isHiddenPath).length;
  const provide = hiddenCount > 0 && hiddenFiles.size > 0 ? "hidden-files" : undefined;
  const groups = [
    { name: "tests", points: stems.length - hiddenCount, cases: "cases" },
    { name: "hidden", points: hiddenCount, cases: "hidden-cases", hidden: true as const, provide },
  ];
  return {
    origin: "numbered tests",
    ...buildOf(programs.length > 0 ? programs : [program], course, work),
    groups: groups
      .filter(({ points }) => points > 0)
      .map((keys) => ({ keys: { ...keys, compare: "exact" } })),
    files: provide ? new Map([...files, ...under(provide, hiddenFiles)]) : files,
    provided: provide ? partOf(shared, (path) => !hiddenFiles.has(path)) : shared,
    work,
    read: [...tree.keys()].filter(isOfTester),
    notCarried: [],
  };
};

/**
 * Imitates OSTEP's tester, which runs bash, has a folder tests-out, and ignores what the lines before a test
 * print.
 */
function shellLine(run: string, before: string[]): string {
  const steps = [
    ...([run, ...before].some((line) => line.includes("tests-out")) ? ["mkdir -p tests-out"] : []),
    ...before.map((line) => `(${line}${line.includes("#") ? "\n" : ""}) > /dev/null 2>&1`),
    run,
  ].join("; ");
  return /\[\[|<\(|&>|\$'|<<<|\{\d+\.\./.test(steps) ? `bash -c ${quote(steps)}` : steps;
}

/** The tests start a program that the students have built, in C unless some code shows otherwise. */
function buildOf(
  programs: string[],
  course: Course,
  work: Tree,
): Pick<Plan, "language" | "submission"> {
  const paths = [...work.keys(), ...pathsOfVersions(course)];
  const language = languageFor(course, paths.some(isSource) ? paths : ["main.c"]);
  const ending = language?.endings[0] ?? "";
  const sources = [
    ...new Set(paths.filter((path) => path.endsWith(ending) && !path.includes("/"))),
  ];
  const files = sources.length > 0 ? undefined : programs.map((name) => name + ending);
  const isOneEach = programs.length > 1 || sources.length <= 1;
  const build = (name: string) => {
    const source = isOneEach
      ? sources.length === 1
        ? (sources[0] as string)
        : name + ending
      : `*${ending}`;
    const start = language?.run.replace(language.mainFile, source);
    // A script gets a launcher of the name that the tests use.
    return language?.build?.(source).includes("-o main")
      ? language.build(source).replace("-o main", `-o ${name}`)
      : `printf '#!/bin/sh\\nexec ${start} "$@"' > ${name} && chmod +x ${name}`;
  };
  const hasMakefile = paths.some((path) => /^makefile$/i.test(path));
  return {
    language: language?.name,
    submission: {
      files,
      build: hasMakefile ? "make" : programs.map(build).join(" && "),
      run: `./${programs[0]}`,
    },
  };
}
