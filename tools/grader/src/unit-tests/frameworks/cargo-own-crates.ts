// The instructor's Cargo.toml replaces the student's, but the student's own crates must still be found.

import { posix } from "node:path";
import { fileEntry, partOf, type Tree, textOf } from "@goldleaf/base";

/** The course's manifest with the student's `path` dependencies, and the manifests of those crates. */
export function withOwnCrates(submitted: Tree, given: Tree): Tree {
  const ours = textOf(given, "Cargo.toml");
  const dependency =
    /^(?:([\w-]+) *= *\{[^}\n]*|\[dependencies\.([\w-]+)\][^[]*?)\bpath *= *"([\w./-]+)"/gm;
  const tables = [...textOf(submitted, "Cargo.toml").matchAll(dependency)]
    .map(([, inline, table, path = ""]) => ({ name: inline ?? table, path }))
    // A crate of the student's never takes the place of one that the course names.
    .filter(
      ({ name, path }) =>
        !new RegExp(`\\b${name}\\b`).test(ours) && submitted.has(posix.join(path, "Cargo.toml")),
    )
    .map(({ name, path }) => `\n[dependencies.${name}]\npath = "${path}"\n`);
  if (ours === "" || tables.length === 0) return new Map();
  const inner = partOf(submitted, (path) => path.endsWith("/Cargo.toml") && !given.has(path));
  return new Map([...inner, ["Cargo.toml", fileEntry(ours + tables.join(""))]]);
}
