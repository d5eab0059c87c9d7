import { join } from "node:path";
import type { Assignment, Case, Group, StoredCase } from "../assignment/model.ts";
import { GraderError } from "../base/errors.ts";
import { shown } from "../base/paths.ts";
import { decodeOutput } from "../base/text.ts";
import { unitsOf } from "./units.ts";
import { judgedOutputs, rulesFor } from "./verdict.ts";

/** Refuses an assignment with a check that nobody could fail, or that nobody could pass. */
export function requireGoldens(assignment: Assignment): void {
  const problems = assignment.groups.flatMap((group) => {
    const own = group.cases.flatMap((testCase) => problemOf(testCase, group, assignment) ?? []);
    if (own.length > 0 || group.cases.length === 0) return own;
    const place = `${shown(assignment.dir)}: group ${group.name}`;
    const stray = group.outputs?.find(
      (name) => !group.cases.some(({ expected }) => expected.has(name)),
    );
    if (stray)
      return `${place} has "${stray}" in its outputs, but no case has a golden of that name`;
    return hasIdlePattern(group, group.cases)
      ? `${place}: "only" matches nothing in its goldens`
      : [];
  });
  const [first = "", ...rest] = new Set(problems);
  if (first === "") return;
  throw new GraderError(rest.length > 0 ? `${first}\n(and ${rest.length} more like it)` : first);
}

function problemOf(testCase: StoredCase, group: Group, { dir, limits }: Assignment) {
  const place = (path: string) => shown(join(testCase.dir, path));
  const noGolden = (path: string) =>
    `${place(path)}: no such golden; write it, or run \`grade verify ${shown(dir)} --update\``;

  for (const [output, path] of testCase.goldens) {
    const golden = testCase.expected.get(output);
    if (golden === undefined) return noGolden(path);
    if (golden.length > limits.outputKiB * 1024)
      return `${place(path)}: larger than limits.outputKiB`;
  }
  const judged = judgedOutputs(testCase, group);
  if (judged.length === 0) return noGolden(`expected/${group.outputs?.[0] ?? "stdout"}`);
  if (testCase.only && judged.includes("stdout") && !matches(testCase, group, ["stdout"])) {
    return `${place("case.yaml")}: "only" matches nothing in the golden`;
  }
  return undefined;
}

/** A pattern that matches nothing would pass almost any output. */
export const hasIdlePattern = (group: Group, cases: Case[]): boolean =>
  group.only !== undefined && !cases.some((testCase) => matches(testCase, group));

const matches = (testCase: Case, group: Group, outputs = judgedOutputs(testCase, group)) =>
  outputs.some((output) => {
    const golden = decodeOutput(testCase.expected.get(output) as Buffer);
    return unitsOf(golden, rulesFor(output, testCase, group)).length > 0;
  });
