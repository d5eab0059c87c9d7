// Decides which sources go into a C++ test program.

import { posix } from "node:path";
import { type Files, filesOf } from "@goldleaf/base";
import { backupsAmong, sourcesUsedBy, versionsByPlace } from "#intake";
import type { Framework, ProjectFiles } from "./framework.ts";

export interface Source {
  path: string;
  code: string;
}

export interface BuildRules {
  /** The framework's own options for the compiler. */
  options: string[];
  libraries(project: ProjectFiles): string;
  /** A source with a `main`, for tests that have none. Undefined if one of the libraries has it. */
  main(project: ProjectFiles): Source | undefined;
  /** Matches a source of the instructor's that has its own `main` for the tests. */
  ownMain: RegExp;
  /**
   * A macro that asks for the framework's `main`. That is slow to compile, so all the students share one
   * copy of ours instead.
   */
  mainMacro?: string;
  /** A source of Goldleaf's that is linked last. */
  driver?(project: ProjectFiles): Source;
  /** Matches a line that includes the framework. */
  include: RegExp;
  looksLikeTests(path: string, code: string): boolean;
  /** Whether an object registers tests. `symbols` is what `nm -C` prints. */
  holdsTests(symbols: string): boolean;
  /** Whether an object without tests registers something that another's tests need, such as a listener. */
  setsUp(symbols: string, symbolsOfTests: string): boolean;
}

export const isCppSource = (path: string): boolean => /\.(c|cc|cpp|cxx|C)$/.test(path);

export type CppSources = ReturnType<typeof cppSources>;

export function cppSources(project: ProjectFiles, rules: BuildRules) {
  const files = filesOf(project.tree);
  const textOf = (path: string) => `${files.get(path)}`;
  const all = [...files.keys()].filter(isCppSource);
  const own = all.filter((path) => project.own.has(path));
  const { expected, knownTests } = project;
  const wanted = own.filter((path) => expected.length === 0 || expected.includes(path));
  const hasMain = (path: string) => rules.ownMain.test(textOf(path));
  return {
    files,
    textOf,
    hasMain,
    given: all.filter((path) => !project.own.has(path)),
    /** The student's sources that the assignment asks for, and the student's other sources. */
    wanted,
    extra: own.filter((path) => !wanted.includes(path)),
    isDiscovery: knownTests === undefined,
    /** Whether the solution's run has found a test in this source. */
    isKnown: (path: string) => knownTests?.some(({ file }) => file === path) === true,
    /** Where two of a student's files define one name, a test means the one whose header it includes. */
    preferredBy: (file: string) =>
      wanted.filter((path) => textOf(file).includes(`${posix.parse(path).name}.h`)),
    /** Whether another file includes this source, which then need not compile by itself. */
    isIncluded: (path: string) =>
      [...files.keys()].some(
        (other) =>
          !project.strays.includes(other) &&
          (isCppSource(other) || isHeader(other)) &&
          includesOf(textOf(other)).names.has(posix.basename(path)),
      ),
    /** Our `main`, unless the instructor has given each program one. */
    mainFor: (testFiles: string[], helpers: string[]) =>
      helpers.some(hasMain) || (testFiles.length > 0 && testFiles.every(hasMain))
        ? undefined
        : rules.main(project),
  };
}

/**
 * Finds a student's copy of the framework, and their backups. The linker would use a backup if the real
 * file did not compile.
 */
export const cppImpostors: Framework["impostors"] = async ({ wanted, extra, expected }) => {
  const all = new Map([...wanted, ...extra]);
  const used = sourcesUsedBy([...wanted.keys()], all);
  const backups = backupsAmong([...all.keys()], [...wanted.keys()]);
  const versions = versionsByPlace([...all.keys()], expected);
  // A file with the same name as a wanted one seems to be an older version. But it is part of the program
  // if a file in use elsewhere mentions its folder, as an `#include` would.
  const isOlder = (path: string) => {
    const folder = posix.dirname(path);
    const name = `${posix.basename(folder)}/`;
    const names = ([other, bytes]: [string, Buffer]) =>
      posix.dirname(other) !== folder && used.has(other) && bytes.includes(name);
    return versions.has(path) && ![...all].some(names);
  };
  const isFramework = (path: string) =>
    /(^|\/)(g(test|mock)|catch2)\/|(^|\/)catch(_amalgamated)?\.[ch]pp$/.test(path);
  return [...extra.keys()].filter(
    (path) =>
      isFramework(path) ||
      ((isCppSource(path) || isHeader(path)) &&
        ((backups.has(path) && !used.has(path)) || isOlder(path))),
  );
};

export const isHeader = (path: string): boolean => /\.h\w*$/.test(path);

/**
 * Returns a source and every file that it may include, directly or not. Included files are matched by
 * name, whatever their folder.
 */
export function includedBy(source: string, files: Files): Files {
  const found = new Set([source]);
  for (const path of found) {
    const { names, isAny } = includesOf(`${files.get(path)}`);
    for (const other of files.keys())
      if (names.has(posix.basename(other)) || (isAny && !isCppSource(other))) found.add(other);
  }
  return new Map([...found].sort().map((path) => [path, files.get(path) as Buffer]));
}

function includesOf(code: string) {
  const asked = [
    ...code.matchAll(
      /^\s*#\s*include\s*(?:["<]([^">\n]*)|\w)|__has_include\s*\(\s*["<]([^">\n]*)/gm,
    ),
  ];
  return {
    names: new Set(asked.map(([, name, tested]) => posix.basename(name ?? tested ?? ""))),
    // An include by way of a macro could name any file that is not compiled by itself.
    isAny: asked.some(([, name, tested]) => name === undefined && tested === undefined),
  };
}

/** Matches the line that defines the rules' `mainMacro`. */
export const mainMacroLine = ({ mainMacro }: BuildRules): RegExp | undefined =>
  mainMacro ? new RegExp(`^[ \\t]*#[ \\t]*define[ \\t]+${mainMacro}\\b.*`, "m") : undefined;
