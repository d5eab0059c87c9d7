// The reference against the goldens, byte for byte. Nothing is cached: this is the regression test.
import { dirname, join } from "node:path";
import pMap from "p-map";
import type { Assignment, Group, StoredCase } from "../assignment/model.ts";
import { GraderError } from "../base/errors.ts";
import { shown, writeWhole } from "../base/paths.ts";
import { filesOf } from "../base/tree.ts";
import { badEnding } from "../judge/ending.ts";
import { checkOf, scoreGroups } from "../judge/score.ts";
import { actualOutput, judge, judgedOutputs } from "../judge/verdict.ts";
import type { Check, Result } from "../report/model.ts";
import { Cache } from "../run/cache.ts";
import { findProgram } from "../run/machine.ts";
import type { Outcome } from "../run/protocol.ts";
import { Reference } from "../run/reference.ts";
import type { Workspace } from "../run/workspace.ts";
import { evidenceOf } from "./evidence.ts";
import { saveInput } from "./reproduce.ts";

export interface Verification {
  workspace: Workspace;
  jobs: number;
  /** If given, goldens are rewritten first, and this is told of each that changed. */
  onUpdate?(verb: "Wrote" | "Rewrote", path: string): void;
}

export async function verify(
  assignment: Assignment,
  { workspace, jobs, onUpdate }: Verification,
): Promise<Result> {
  const { name, title } = assignment;
  if (assignment.reference === null) throw new GraderError(`${name} has no reference to verify`);
  const reference = new Reference(assignment, workspace, new Cache(false, () => {}), "");
  const run = reference.words(assignment.reference);
  if (findProgram(run[0] ?? "") === undefined) {
    const advice = "a file of the assignment is written {assignment}/NAME";
    throw new GraderError(`${name}: the reference, ${run[0]}, was not found; ${advice}`);
  }

  const groups = assignment.groups.filter(({ cases }) => cases.length > 0);
  const work = groups.flatMap((group) => group.cases.map((testCase) => ({ group, testCase })));
  /** The groups that use this case's folder. */
  const sharers = ({ dir }: StoredCase) =>
    groups.filter(({ casesDir }) => casesDir === dirname(dir));
  const written = new Set<string>();

  async function check({
    group,
    testCase,
  }: {
    group: Group;
    testCase: StoredCase;
  }): Promise<Check> {
    const outcome = await reference.answer(testCase.input, [...testCase.goldens.keys()]);
    if (onUpdate && badEnding(outcome, reference.limits, testCase.exitCode) === undefined) {
      for (const { output, path, bytes } of changedGoldens(testCase, sharers(testCase), outcome)) {
        const file = join(testCase.dir, path);
        if (!written.has(file)) {
          writeWhole(file, bytes);
          onUpdate(testCase.expected.has(output) ? "Rewrote" : "Wrote", shown(file));
        }
        written.add(file);
        testCase.expected.set(output, bytes);
        testCase.goldens.set(output, path);
      }
    }

    // A golden is checked under the group that judges it, or under all if none does.
    const claimed = sharers(testCase).flatMap((other) => judgedOutputs(testCase, other));
    const unclaimed = [...testCase.expected.keys()].filter((output) => !claimed.includes(output));
    const outputs = [...judgedOutputs(testCase, group), ...unclaimed];
    const exact = {
      ...group,
      compare: "exact" as const,
      ignoreCase: false,
      only: undefined,
      outputs,
    };
    const whole = { ...testCase, only: undefined };
    const verdict = judge(outcome, whole, exact, reference.limits);
    const result = checkOf(group, testCase.name, verdict.status, verdict.message);
    if (verdict.status === "passed") return result;
    const trial = { testCase: whole, group: exact, outcome, verdict };
    return { ...result, evidence: evidenceOf(trial, { run }, saveInput([])) };
  }

  const checks = await pMap(work, check, { concurrency: jobs });
  return {
    assignment: name,
    title,
    submission: "reference",
    ...scoreGroups(groups, checks),
    notes: [],
    checks,
  };
}

/** A case keeps the goldens that it has. A new one gets stdout and each file that was written. */
function changedGoldens(testCase: StoredCase, groups: Group[], outcome: Outcome) {
  const { goldens, expected } = testCase;
  const all = ["stdout", ...filesOf(outcome.files).keys()];
  const unserved = groups.filter((group) => judgedOutputs(testCase, group).length === 0);
  const outputs = new Set([
    ...goldens.keys(),
    ...unserved.flatMap((group) => group.outputs ?? all),
  ]);
  return [...outputs].flatMap((output) => {
    const bytes = actualOutput(outcome, output);
    if (bytes === undefined || expected.get(output)?.equals(bytes)) return [];
    return { output, bytes, path: goldens.get(output) ?? `expected/${output}` };
  });
}
