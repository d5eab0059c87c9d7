// Builds need options that a student's Makefile does not ask for. Setting CXXFLAGS misses many
// Makefiles, but a wrapper on the PATH reaches them all.
import { basename } from "node:path";
import type { Tree } from "@goldleaf/base";
import { quote } from "shlex";

const names = String.raw`(?:cc|c\+\+|gcc|g\+\+|clang|clang\+\+)(?:-\d+)?`;

export const compilerNames = new RegExp(`^${names}$`);

/**
 * Adds line tables, which cost the build little, in the DWARF version that old valgrinds read. A
 * group's shell line can add options of its own through GOLDLEAF_CFLAGS.
 */
export const compilerWrapper = (path: string): string =>
  `exec ${quote(path)} "$@" -gdwarf-4 -g1 $GOLDLEAF_CFLAGS`;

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
