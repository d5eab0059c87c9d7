// Which of a group's files students may have, when some of its tests are hidden.
import { posix } from "node:path";
import { filesOf, type Tree } from "@goldleaf/base";
import { filesUsedBy, languageOf } from "#languages";
import type { UnitTest } from "../frameworks/events.ts";
import type { TestSetup } from "./lab.ts";

/** The files of visible tests alone, with all that they import. One that imports a `secret` file is left out. */
export function visibleFiles(
  { tests: provided, framework }: TestSetup,
  tests: UnitTest[],
  secret: Set<string>,
): Tree {
  if (secret.size === 0) return provided;
  const files = filesOf(provided);
  const neededBy = (start: string) => {
    const found = new Set([start]);
    for (const path of found) {
      const uses = filesUsedBy(path, languageOf(path) ? `${files.get(path)}` : "");
      const folder = posix.dirname(path);
      // A framework reads its settings, its jars and a package's own file without being told to.
      const isImplied = (other: string) =>
        other.endsWith(".jar") ||
        other.startsWith("gradescope_utils/") ||
        framework.settings?.test(other) ||
        other === `${folder}/__init__.py`;
      for (const other of files.keys()) if (uses(other) || isImplied(other)) found.add(other);
    }
    return [...found];
  };
  const visible = [...new Set(tests.map(({ file }) => file))].filter((file) => files.has(file));
  const kept = new Set(
    visible
      .map(neededBy)
      .filter((paths) => !paths.some((path) => secret.has(path)))
      .flat(),
  );
  return new Map([...provided].filter(([path]) => kept.has(path)));
}
