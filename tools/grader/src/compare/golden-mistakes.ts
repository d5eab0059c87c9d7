// Finds goldens that would make a check impossible to fail, or impossible to pass.

import { join } from "node:path";
import { decodeFile, shown } from "@goldleaf/base";
import type { Assignment, Case, Group, StoredCase } from "#model";
import { comparisonFor } from "#model";
import { modeNamed } from "./modes.ts";
import {
  expectsSomething,
  hasPartGoldens,
  isJudgedByProgram,
  judgedOutputs,
  picksPieces,
} from "./outputs.ts";

export function goldenMistakes(assignment: Assignment): string[] {
  const mistakes = assignment.groups.flatMap((group) => {
    const { cases } = group.source;
    const own = cases.flatMap((testCase) => mistakeIn(testCase, group, assignment) ?? []);
    if (own.length > 0 || cases.length === 0) return own;
    const place = `${shown(assignment.dir)}: group ${group.name}`;
    const { outputs = [] } = group.comparison;
    // A checker judges the first output, and needs no golden for it.
    const unknown = outputs
      .slice(isJudgedByProgram(group.comparison) ? 1 : 0)
      .filter((name) => !cases.some(({ expected }) => expected.has(name)))
      .map(
        (name) => `${place} has "${name}" in its outputs, but no case has a golden of that name`,
      );
    const idle = patternMatchesNoGolden(group, cases)
      ? [
          `${place}: ${group.comparison.only === undefined ? "its goldens hold no number" : '"only" matches nothing in its goldens'}`,
        ]
      : [];
    return [...unknown, ...idle];
  });
  return [...new Set(mistakes)];
}

function mistakeIn(testCase: StoredCase, group: Group, { dir, limits }: Assignment) {
  const comparison = comparisonFor(testCase, group.comparison);
  const place = (path: string) => shown(join(testCase.stored.dir, path));
  const noGolden = (path: string) =>
    `${place(path)}: no such golden; write it, or run \`grade verify ${shown(dir)} --update\``;

  const judged = judgedOutputs(testCase, comparison);
  for (const [output, path] of testCase.stored.goldens) {
    const golden = testCase.expected.get(output);
    if (golden === undefined) return noGolden(path);
    const isTooLarge = golden.length > (group.limits.outputKiB ?? limits.outputKiB) * 1024;
    if (isTooLarge) return `${place(path)}: larger than limits.outputKiB`;
  }
  if (isJudgedByProgram(comparison) || comparison.outputs?.length === 0) return undefined;
  const first = `expected/${comparison.outputs?.[0] ?? "stdout"}`;
  if (judged.length === 0)
    return hasPartGoldens(comparison)
      ? `${place(first)}: no such golden; write what to look for there`
      : noGolden(first);
  const filled = judged.filter((output) => testCase.expected.get(output)?.length);
  for (const output of filled.length > 0 ? filled : judged) {
    const problem = modeNamed(comparison.mode).mistakeIn?.(
      decodeFile(testCase.expected.get(output) as Buffer),
    );
    if (problem) return `${place(testCase.stored.goldens.get(output) ?? "")}: ${problem}`;
  }
  if (testCase.own?.compare && picksPieces(comparison) && !expectsSomething(testCase, comparison))
    return `${place("case.yaml")}: under this comparison, the golden leaves nothing to compare`;
  const hasOwnPattern = testCase.only !== undefined && judged.includes("stdout");
  if (hasOwnPattern && !expectsSomething(testCase, { ...comparison, outputs: ["stdout"] })) {
    return `${place("case.yaml")}: "only" matches nothing in the golden`;
  }
  return undefined;
}

/** A pattern that matches nothing would pass almost any output. */
export const patternMatchesNoGolden = ({ comparison }: Group, cases: Case[]): boolean =>
  picksPieces(comparison) &&
  !isJudgedByProgram(comparison) &&
  !cases.some((testCase) => expectsSomething(testCase, comparison));
