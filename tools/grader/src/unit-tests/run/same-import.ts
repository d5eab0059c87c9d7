import { filesOf } from "@goldleaf/base";
import { filesUsedBy, frameIn } from "#languages";
import type { Frame } from "#model";
import type { UnitTest } from "../frameworks/events.ts";
import type { ProjectFiles } from "../frameworks/framework.ts";

/**
 * Finds the tests whose files have a top-level import of the student's file that has just failed to
 * load.
 */
export function testsLoadingSameFile(
  tests: UnitTest[],
  stack: Frame[],
  { own, tree }: ProjectFiles,
): UnitTest[] {
  const outermost = stack.findLast(({ file, line }) => frameIn(own, file, line));
  const path =
    outermost && !outermost.function && frameIn(own, outermost.file, outermost.line)?.file;
  if (!path) return [];
  const files = filesOf(tree);
  const imports = (file: string) =>
    filesUsedBy(file, `${files.get(file)}`.replace(/^[ \t].*/gm, "").replace(/^>>> /gm, ""))(path);
  const affected = new Set([...new Set(tests.map(({ file }) => file))].filter(imports));
  return tests.filter(({ file }) => affected.has(file));
}
