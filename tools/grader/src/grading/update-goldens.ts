// `grade verify --update`. The new goldens are worked out in memory, so a refusal changes no file.
import { join } from "node:path";
import { mapSettled } from "../base/map-settled.ts";
import type { Program } from "../build/program.ts";
import { inferMayThrow } from "../checks/cases.ts";
import { judgeCase } from "../checks/run-case.ts";
import { judgeBuild } from "../compare/judge-build.ts";
import { judgeEnding } from "../compare/judge-ending.ts";
import { actualOutput, allowsOtherAnswers, judgedOutputs } from "../compare/outputs.ts";
import { askReference, outputsOf } from "../inputs/answer.ts";
import type { Group, StoredCase } from "../model/assignment.ts";
import type { Session } from "./session.ts";
import { requireReference } from "./verify.ts";

export interface GoldenUpdate {
  file: string;
  bytes: Buffer;
  isNew: boolean;
}

/** The session's groups with the reference's answers as their goldens. Those in `kept` stay. */
export async function updateGoldens(session: Session, kept: string[]) {
  const reference = requireReference(session);
  const updates = new Map<string, GoldenUpdate>();
  if (judgeBuild(await reference.build(), reference.recipe)?.graded === false) {
    return { groups: session.groups, updates: [] };
  }

  // Groups may share cases, so each starts from what the ones before it made of them.
  const latest = new Map<string, StoredCase>();
  const current = (testCase: StoredCase) => latest.get(testCase.stored.dir) ?? testCase;
  for (const group of session.groups) {
    await mapSettled(group.source.cases.map(current), session.workers, async (testCase) => {
      const { dir } = testCase.stored;
      const [expected, goldens] = [new Map(testCase.expected), new Map(testCase.stored.goldens)];
      for (const [output, bytes] of await answersFor(testCase, group, session, reference)) {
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
  const groups = session.groups.map(({ source, ...group }) => {
    const borrowed = source.borrowed && {
      ...source.borrowed,
      cases: source.borrowed.cases.map(current),
    };
    return { ...group, source: { ...source, cases: source.cases.map(current), borrowed } };
  });
  return { groups, updates: [...updates.values()] };
}

/** A case keeps the goldens that it has. A new one gets stdout and each file that was written. */
async function answersFor(given: StoredCase, group: Group, session: Session, reference: Program) {
  const { comparison, source } = group;
  const { groups: all, instructor } = session;
  if (comparison.interact !== undefined) return [];
  const testCase = await inferMayThrow(given, group, reference);
  const present = [...testCase.stored.goldens.keys()];
  const { outcome, job } = await askReference(reference, testCase.input, group, present);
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
