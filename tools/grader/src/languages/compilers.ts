// Builds need options that a student's Makefile does not ask for. Setting CXXFLAGS misses many
// Makefiles, but a wrapper on the PATH reaches them all.

import { basename } from "node:path";
import type { Tree } from "@goldleaf/base";
import { quote } from "shlex";
import { entryPoint, patternsFor } from "./entry-point.ts";

const names = String.raw`(?:cc|c\+\+|gcc|g\+\+|clang|clang\+\+)(?:-\d+)?`;

export const compilerNames = new RegExp(`^${names}$`);

/**
 * Adds line tables, which slow the build very little, and has the compiler record its options. Both
 * use DWARF 4, so that old versions of valgrind can read them. A group's shell line can add options of its
 * own through GOLDLEAF_CFLAGS.
 */
export const compilerWrapper = (path: string): string =>
  `exec ${quote(path)} "$@" -gdwarf-4 -g1 -grecord-gcc-switches $GOLDLEAF_CFLAGS`;

/** Turns a Makefile's `/usr/bin/g++` into `g++`, so that it too goes through the wrapper. */
export function withBareCompilerNames(tree: Tree): Tree {
  const absolute = new RegExp(String.raw`(?<![\w/])(?:/usr(?:/local)?)?/bin/(?=${names}\s)`, "g");
  const result = new Map(tree);
  for (const [path, entry] of tree) {
    if (entry.kind !== "file" || !/^(gnu)?makefile$|\.mk$/i.test(basename(path))) continue;
    const text = entry.bytes.toString("latin1").replace(absolute, "");
    result.set(path, { ...entry, bytes: Buffer.from(text, "latin1") });
  }
  return result;
}

/** Makes compiler options that find the headers among `paths`, but never in place of a system header. */
export function includeOptions(paths: string[]): string {
  const folders = paths
    .filter((path) => /\.(h|hh|hpp|hxx)$/.test(path))
    .flatMap((path) =>
      path
        .split("/")
        .slice(0, -1)
        .map((_, at, parts) => parts.slice(0, at + 1).join("/")),
    );
  return [...new Set([".", ...folders])]
    .map((dir) => `-iquote ${quote(dir)} -idirafter ${quote(dir)}`)
    .join(" ");
}

/** `build` is given the patterns of the sources that have the `ending`. */
export function compiledCommands(
  files: Map<string, string>,
  ending: RegExp,
  build: (sources: string) => string,
) {
  if (!entryPoint(files, ending, /\bmain\s*\([^)]*\)\s*(try\s*)?\{/)) return undefined;
  const paths = [...files.keys()];
  const includes = paths.some((path) => path.includes("/")) ? `${includeOptions(paths)} ` : "";
  return {
    build: build(includes + patternsFor(paths.filter((path) => ending.test(path)))),
    run: "./main",
  };
}
