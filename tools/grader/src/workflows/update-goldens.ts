// `grade verify --update`. The new goldens are worked out in memory, so a refusal changes no file.

import { join } from "node:path";
import { mapSettled } from "@goldleaf/base";
import type { Program } from "#build";
import { inferMayThrow, judgeCase } from "#checks";
import {
  actualOutput,
  allowsOtherAnswers,
  hasPartGoldens,
  judgeBuild,
  judgedOutputs,
  judgeEnding,
} from "#compare";
import type { InstructorTools } from "#grading";
import { askReference, type InstructorCommands, outputsOf } from "#instructor";
import type { Group, StoredCase } from "#model";
import { comparisonFor, groupFor } from "#model";
import { requireReference } from "./verify.ts";

export interface GoldenUpdate {
  file: string;
  bytes: Buffer;
  isNew: boolean;
}

/** Returns the groups with the reference's answers as their goldens. The files in `kept` are left alone. */
export async function updateGoldens(tools: InstructorTools, given: Group[], kept: string[]) {
  const reference = requireReference(tools);
  const updates = new Map<string, GoldenUpdate>();
  if (judgeBuild(await reference.build(), reference.recipe)?.graded === false) {
    return { groups: given, updates: [] };
  }

  // Groups may share cases, so each starts from what the ones before it made of them.
  const latest = new Map<string, StoredCase>();
  const current = (testCase: StoredCase) => latest.get(testCase.stored.dir) ?? testCase;
  for (const group of given) {
    await mapSettled(group.source.cases.map(current), tools.workers, async (testCase) => {
      const { dir } = testCase.stored;
      const [expected, goldens] = [new Map(testCase.expected), new Map(testCase.stored.goldens)];
      for (const [output, bytes] of await answersFor(
        testCase,
        group,
        given,
        tools.instructor,
        reference,
      )) {
        const path = goldens.get(output) ?? `expected/${output}`;
        const file = join(dir, path);
        if (kept.includes(file) || updates.has(file) || expected.get(output)?.equals(bytes))
          continue;
        updates.set(file, { file, bytes, isNew: !expected.has(output) });
        expected.set(output, bytes);
        goldens.set(output, path);
      }
      latest.set(dir, { ...testCase, expected, stored: { ...testCase.stored, goldens } });
    });
  }
  const groups = given.map(({ source, ...group }) => {
    const borrowed = source.borrowed && {
      ...source.borrowed,
      cases: source.borrowed.cases.map(current),
    };
    return { ...group, source: { ...source, cases: source.cases.map(current), borrowed } };
  });
  return { groups, updates: [...updates.values()] };
}

/** A case keeps the goldens that it has. A new one gets stdout and each file that was written. */
async function answersFor(
  given: StoredCase,
  group: Group,
  all: Group[],
  instructor: InstructorCommands,
  reference: Program,
) {
  const { comparison, source } = groupFor(given, group);
  if (comparison.interact !== undefined || hasPartGoldens(comparison)) return [];
  const testCase = await inferMayThrow(given, group, reference);
  const present = [...testCase.stored.goldens.keys()];
  const { outcome, job } = await askReference(reference, testCase, group, present);
  if (judgeEnding(outcome, testCase, comparison, job.limits)) return [];

  const isNew = judgedOutputs(testCase, comparison).length === 0;
  // Where more than one answer is right, a golden stays unless the reference's answer is rejected.
  if (!isNew && allowsOtherAnswers(comparison)) {
    const verdict = await judgeCase(
      { outcome, limits: job.limits },
      { testCase, group, instructor },
    );
    if (verdict.status !== "wrong-output") return [];
  }
  // Another group may look for a golden as a text or a pattern, which only a person can write.
  if (
    all.some(
      (other) =>
        other.source.casesDir === source.casesDir &&
        hasPartGoldens(comparisonFor(given, other.comparison)),
    )
  )
    return [];
  // Another group's golden may depend on that group's provided files, so it is left to that group.
  const isOthers = (output: string) =>
    comparison.outputs?.includes(output) === false &&
    all.some(
      (other) =>
        other.source.casesDir === source.casesDir &&
        (other.comparison.outputs?.includes(output) ?? true),
    );
  const outputs = new Set([
    ...present,
    ...(isNew ? (comparison.outputs ?? outputsOf(outcome)) : []),
  ]);
  return [...outputs].flatMap((output) => {
    const bytes = actualOutput(outcome, output);
    return bytes === undefined || isOthers(output) ? [] : [[output, bytes] as const];
  });
}
