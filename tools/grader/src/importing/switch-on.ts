// Some courses hand out tests that are marked as skipped, for students to switch on one by one.
import { fileEntry, type Tree, textOf } from "@goldleaf/base";
import type { Course } from "./plan.ts";
import { findUnitTests, testMark } from "./unit-tests.ts";

/**
 * The replacements that switch tests on. They keep the line numbers. `test.skip` is left alone, since
 * courses use it for optional tests.
 */
const switches: [mark: RegExp, replacement: string][] = [
  [/^([ \t]*)@(Disabled|Ignore)\b(\(".*"\))?/gm, "$1"],
  [/^([ \t]*)#\[ignore\b[^\]\n]*\]/gm, "$1"],
  [/^([ \t]*)x(?=(test|it|describe)\s*\()/gm, "$1"],
];
/** C++ leaves tests out unless a macro is defined. */
const macroSwitch = /^# *if(def +\w+| +defined *\(?\w+\)?)(?=\s*\n(\s*\/\/.*\n)*\s*TEST)/m;

/**
 * Returns the course with its skipped tests switched on, and the files that changed. Returns undefined unless
 * at least half of its tests are skipped.
 */
export function withTestsSwitchedOn(
  course: Course,
): { course: Course; paths: string[] } | undefined {
  const { testFiles = [] } = findUnitTests({ tree: course.tree, versions: [] }) ?? {};
  const countOf = (pattern: RegExp, code: string) => code.match(pattern)?.length ?? 0;
  const changed: Tree = new Map();
  let [on, off] = [0, 0];
  for (const path of testFiles) {
    const code = textOf(course.tree, path);
    const switched = switches
      .reduce((text, [mark, replacement]) => text.replace(mark, replacement), code)
      .replace(macroSwitch, "#if 1");
    const macroAt = code.search(macroSwitch);
    const marked = switches.reduce(
      (sum, [mark]) => sum + countOf(mark, code),
      macroAt === -1 ? 0 : countOf(testMark, code.slice(macroAt)),
    );
    off += marked;
    on += countOf(testMark, switched) - marked;
    if (switched !== code) changed.set(path, fileEntry(switched));
  }
  if (off === 0 || off < on) return undefined;
  return {
    course: { ...course, tree: new Map([...course.tree, ...changed]) },
    paths: [...changed.keys()],
  };
}
