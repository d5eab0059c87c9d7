// Notices a group that most of a class fails for one harmless difference, such as the wording of a prompt.

import { MiB } from "@goldleaf/base";
import {
  actualOutput,
  expectsSomething,
  isJudgedByProgram,
  judgedOutputs,
  judgeOutputs,
} from "#compare";
import type { GradedRun } from "#grading";
import { type Comparison, hasFailed, type Trial } from "#model";

interface Relaxation {
  /** The setting as the instructor would write it in the group. */
  key: string;
  differsIn: string;
  keys: Partial<Comparison>;
}

/** The settings that loosen a comparison, with the mildest first. */
const relaxations: Relaxation[] = [
  { key: "exitCode: any", differsIn: "their exit status", keys: { exitCode: "any" } },
  { key: "compare: lines", differsIn: "white space at the ends of lines", keys: { mode: "lines" } },
  { key: "ignoreCase: true", differsIn: "letter case", keys: { ignoreCase: true } },
  { key: "compare: loose", differsIn: "spacing and blank lines", keys: { mode: "loose" } },
  { key: "compare: tokens", differsIn: "where their lines break", keys: { mode: "tokens" } },
  { key: "anyOrder: true", differsIn: "the order of their lines", keys: { anyOrder: true } },
  {
    key: "tolerance: 1e-4",
    differsIn: "the last digits of their numbers",
    keys: { tolerance: { absolute: 1e-4, relative: 1e-4 } },
  },
  {
    key: "compare: numbers",
    differsIn: "their wording, such as that of a prompt",
    keys: { mode: "numbers" },
  },
  {
    key: "compare: numbers, last: 1",
    differsIn: "what they print before their last number",
    keys: { mode: "numbers", last: 1 },
  },
];

/** Larger outputs are skipped, because comparing them under every setting would take too long. */
const maxBytes = MiB / 4;

export class StrictnessStudy {
  #students = 0;
  /**
   * For each group, and each student who failed it, the relaxations under which that student would
   * pass.
   */
  readonly #passesUnder = new Map<string, Relaxation[][]>();

  add({ groups }: GradedRun): void {
    this.#students++;
    for (const { group, results } of groups) {
      const failed = results.filter(hasFailed).map(({ trial }) => trial);
      // A group that stops at its first failure does not show what its other inputs would give.
      if (failed.length === 0 || group.points === 0 || group.source.cases.length === 0) continue;
      const passing = relaxations.filter((relaxation) =>
        failed.every((trial) => trial && wouldPass(trial, relaxation)),
      );
      this.#passesUnder.set(group.name, [...(this.#passesUnder.get(group.name) ?? []), passing]);
    }
  }

  /** Gives a warning for each such group, which names the setting that would pass the most students. */
  conclude(): string[] {
    return [...this.#passesUnder].sort().flatMap(([group, students]) => {
      const counts = relaxations.map(
        (relaxation) => students.filter((passing) => passing.includes(relaxation)).length,
      );
      const most = Math.max(...counts);
      if (most < 2 || most <= this.#students / 2) return [];
      const { key, differsIn } = relaxations[counts.indexOf(most)] as Relaxation;
      return `group ${group}: ${most} of ${this.#students} students lose points only for ${differsIn}. If that should not count, write \`${key}\` in the group, and grade again`;
    });
  }
}

function wouldPass(
  { testCase, group, outcome, verdict, failedBy }: Trial,
  { keys }: Relaxation,
): boolean {
  const comparison = { ...group.comparison, ...keys };
  const isEndedWell =
    keys.exitCode !== undefined &&
    outcome.exitCode !== null &&
    !outcome.limit &&
    outcome.stderr.length === 0;
  if (failedBy || testCase.own || isJudgedByProgram(comparison)) return false;
  if (verdict.status !== "wrong-output" && !(isEndedWell && testCase.exitCode === undefined))
    return false;
  const outputs = judgedOutputs(testCase, comparison).flatMap((name) => [
    testCase.expected.get(name),
    actualOutput(outcome, name),
  ]);
  if (outputs.some((bytes) => bytes && (bytes.length > maxBytes || bytes.includes(0))))
    return false;
  // A setting that leaves nothing to compare would pass every program, so it is not suggested.
  return (
    expectsSomething(testCase, comparison) &&
    judgeOutputs(outcome, testCase, comparison).status === "passed"
  );
}
