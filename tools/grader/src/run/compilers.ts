// Memory checks need a binary that valgrind can see into, whatever the student's Makefile asks for.
// Setting CXXFLAGS misses many Makefiles; a wrapper on the PATH reaches them all.
import { basename } from "node:path";
import { quote } from "shlex";
import type { Tree } from "../base/tree.ts";

const names = String.raw`(?:cc|c\+\+|gcc|g\+\+|clang|clang\+\+)(?:-\d+)?`;

export const isCompiler = (name: string): boolean => new RegExp(`^${names}$`).test(name);

/** Options that would blind valgrind, keep it from starting, or strip the line numbers. */
const unwanted =
  "-static|--static|-static-pie|-static-lib*san|-fsanitize=*|-s|-Wl,-s|-march=native";

/** Line tables only, which cost the build little, in the DWARF version that old valgrinds read. */
const debugInfo = "-gdwarf-4 -g1";

export function compilerWrappers(paths: string[], forMemcheck: boolean): Record<string, string> {
  const drop = `for word; do shift; case $word in ${unwanted}) ;; *) set -- "$@" "$word" ;; esac; done\n`;
  const wrapper = (path: string) =>
    `${forMemcheck ? drop : ""}exec ${quote(path)} "$@" ${debugInfo}`;
  return Object.fromEntries(paths.map((path) => [basename(path), wrapper(path)]));
}

/** Makes a Makefile's `/usr/bin/g++` plain `g++`, so that it too goes through the wrapper. */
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
