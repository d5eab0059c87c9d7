// Goldens that make a check which nobody could fail, or which nobody could pass.
import { join } from "node:path";
import { shown } from "@goldleaf/base";
import type { Assignment, Case, Group, StoredCase } from "#model";
import { expectsSomething, isJudgedByProgram, judgedOutputs } from "./outputs.ts";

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
      ? [`${place}: "only" matches nothing in its goldens`]
      : [];
    return [...unknown, ...idle];
  });
  return [...new Set(mistakes)];
}

function mistakeIn(testCase: StoredCase, group: Group, { dir, limits }: Assignment) {
  const { comparison } = group;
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
  if (judged.length === 0) return noGolden(`expected/${comparison.outputs?.[0] ?? "stdout"}`);
  const hasOwnPattern = testCase.only !== undefined && judged.includes("stdout");
  if (hasOwnPattern && !expectsSomething(testCase, { ...comparison, outputs: ["stdout"] })) {
    return `${place("case.yaml")}: "only" matches nothing in the golden`;
  }
  return undefined;
}

/** A pattern that matches nothing would pass almost any output. */
export const patternMatchesNoGolden = ({ comparison }: Group, cases: Case[]): boolean =>
  comparison.only !== undefined &&
  !cases.some((testCase) => expectsSomething(testCase, comparison));
