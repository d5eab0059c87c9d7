// `generate: COMMAND`: one check, on inputs that the instructor's generator writes.
import { commandWords } from "../assignment/values.ts";
import { digest } from "../base/digest.ts";
import type { Program } from "../build/program.ts";
import { generateCases } from "../inputs/generate.ts";
import type { Assignment, Group } from "../model/assignment.ts";
import { firstFailure } from "./first-failure.ts";
import { defineKind } from "./kind.ts";

export const generate = defineKind({
  key: "generate",
  keys: { generate: commandWords.describe("Writes case folders into {out}, from {seed}.") },
  needs: ({ generate }) => ({ run: true, reference: true, seed: true, commands: { generate } }),
  mistakes: ({ generate }) =>
    generate.includes("{out}")
      ? []
      : [["generate", "the generator must be told where to write: {out}"]],

  async prepare({ generate: command }, group, context) {
    const { assignment, instructor, workers } = context;
    const cases = await generateCases(group, {
      command,
      seed: seedOf(group, assignment, context.seed),
      args: assignment.args,
      instructor,
      reference: context.reference as Program,
      workers,
    });
    return {
      checks: [{ name: group.name, weight: 1 }],
      run: async (student) => [await firstFailure(cases, group, student)],
    };
  },
});

/** A visible group must not show the very inputs that a hidden one gets. */
export function seedOf(group: Group, { groups }: Assignment, seed: string): string {
  const hiddenOneUsesIt = groups.some(({ hidden, source }) => hidden && source.needs.seed);
  return !group.hidden && hiddenOneUsesIt ? digest("visible", seed).slice(0, 20) : seed;
}
