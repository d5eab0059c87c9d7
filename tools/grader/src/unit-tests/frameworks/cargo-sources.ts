// Finds the file in which each Rust test is written. A test's name holds only the path of its module.

import { posix } from "node:path";
import { filesOf } from "@goldleaf/base";
import type { ProjectFiles } from "./framework.ts";

/** A unit test lies in src/, and is built into one program with all the others of its crate. */
export const isUnitSource = (path: string): boolean => /^src\/.*\.rs$/.test(path);

/** Gives each source in src/ the prefix of its tests' names. For a crate's root, the prefix is empty. */
export function modulePrefixes({ tree }: ProjectFiles): Map<string, string> {
  const sources = [...filesOf(tree)].filter(([path]) => isUnitSource(path));
  const usual = (path: string) =>
    path
      .replace(/^src\/(bin\/[^/]+(\/|$))?/, "")
      .replace(/(^(lib|main)|\/mod)?\.rs$/, "")
      .replace(/[^/]+\/?/g, (name) => `${name.replace("/", "")}::`);
  const prefixes = new Map(sources.map(([path]) => [path, usual(path)]));
  const moved = /#\[path\s*=\s*"([^"]+)"\][^;{]*?\bmod\s+(\w+)\s*;/g;
  for (const [path, bytes] of sources)
    for (const [, file = "", name] of bytes.toString().matchAll(moved))
      prefixes.set(posix.join(posix.dirname(path), file), `${usual(path)}${name}::`);
  return prefixes;
}

/** The source of a unit test, in the crate whose root is `root`. */
export function sourceOfUnitTest(
  name: string,
  root: string,
  prefixes: Map<string, string>,
): string {
  const [longest] = [...prefixes]
    .filter(([, prefix]) => prefix !== "" && name.replaceAll("r#", "").startsWith(prefix))
    .toSorted(([, a], [, b]) => b.length - a.length);
  return longest?.[0] ?? root;
}

/**
 * Guesses Cargo's arguments for the programs that may hold a file's tests, from the file's path and the
 * manifest's text.
 */
export function likelyTargets(file: string, { tree }: ProjectFiles): string[][] {
  const tables = `${filesOf(tree).get("Cargo.toml")}`.split(/^\s*(?=\[)/m);
  const keyIn = (key: string, table: string) =>
    new RegExp(`^\\s*${key}\\s*=\\s*["'](?:\\./)?(.*?)["']`, "m").exec(table)?.[1];
  const table = tables.find((text) => text.startsWith("[[test]]") && keyIn("path", text) === file);
  const name = table ? keyIn("name", table) : /^tests\/([^/]+?)(?:\/main)?\.rs$/.exec(file)?.[1];
  if (name) return [["--test", name]];
  if (!isUnitSource(file)) return [];
  const hasLibrary = tree.has("src/lib.rs") && !/^src\/(main\.rs|bin\/)/.test(file);
  const hasProgram = tree.has("src/main.rs") && file !== "src/lib.rs";
  return [...(hasLibrary ? [["--lib"]] : []), ...(hasProgram || !hasLibrary ? [["--bins"]] : [])];
}
