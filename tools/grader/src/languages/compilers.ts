// Builds need options that a student's Makefile does not ask for. Setting CXXFLAGS misses many
// Makefiles, but a wrapper on the PATH reaches them all.
import { basename } from "node:path";
import { quote } from "shlex";
import type { Tree } from "../model/files.ts";

const names = String.raw`(?:cc|c\+\+|gcc|g\+\+|clang|clang\+\+)(?:-\d+)?`;

export const compilerNames = new RegExp(`^${names}$`);

/**
 * Adds line tables, which cost the build little, in the DWARF version that old valgrinds read. A
 * group's shell line can add options of its own through GOLDLEAF_CFLAGS.
 */
export const compilerWrapper = (path: string): string =>
  `exec ${quote(path)} "$@" -gdwarf-4 -g1 $GOLDLEAF_CFLAGS`;

/** Drops the options that would blind an instrument, keep it from starting, or strip the line numbers. */
const dropOptions = `for word; do shift; case $word in
-static|--static|-static-pie|-static-lib*san|-fsanitize=*|-s|-Wl,-s|-march=native) ;;
*) set -- "$@" "$word" ;; esac; done`;

/** The scripts for a build that is to be watched. `programs` are paths by name. */
export const compilersWith = (programs: Map<string, string>, options = (_name: string) => "") =>
  Object.fromEntries(
    [...programs]
      .filter(([name]) => compilerNames.test(name))
      .map(([name, path]) => [name, `${dropOptions}\n${compilerWrapper(path)} ${options(name)}`]),
  );

/** A line that does what the build `line` does with more options, on the student's own machine. */
export function withCompilerOptions(line: string, options: string): string {
  if (new RegExp(`^${names} [^;&|<>#\n]*$`).test(line)) return `${line} ${options}`;
  const script = String.raw`printf '#!/bin/sh\nexec %s "$@" ${options}\n' "$(command -v $c)"`;
  const wrap = `for c in cc c++ gcc g++ clang clang++; do ${script} > $w/$c; done`;
  return `w=$(mktemp -d) && ${wrap} && chmod +x $w/* && PATH=$w:$PATH MAKEFLAGS=-B sh -c ${quote(line)}`;
}

/** Turns a Makefile's `/usr/bin/g++` into `g++`, so that it too goes through the wrapper. */
export function throughWrappers(tree: Tree): Tree {
  const absolute = new RegExp(String.raw`(?<![\w/])(?:/usr(?:/local)?)?/bin/(?=${names}\s)`, "g");
  const result = new Map(tree);
  for (const [path, entry] of tree) {
    if (entry.kind !== "file" || !/^(gnu)?makefile$|\.mk$/i.test(basename(path))) continue;
    const text = entry.bytes.toString("latin1").replace(absolute, "");
    result.set(path, { ...entry, bytes: Buffer.from(text, "latin1") });
  }
  return result;
}
