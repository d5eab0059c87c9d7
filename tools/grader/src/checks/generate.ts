// `generate: COMMAND`: one check, on inputs that the instructor's generator writes.

import { digest, GraderError, mapSettled } from "@goldleaf/base";
import { commandWords } from "#assignment";
import { patternMatchesNoGolden } from "#compare";
import { generateInputs } from "#instructor";
import type { Assignment, Group } from "#model";
import { firstFailure } from "./first-failure.ts";
import { domainOf } from "./input-domain.ts";
import { defineKind } from "./kind.ts";
import { newCase } from "./new-case.ts";

export const generate = defineKind({
  key: "generate",
  keys: {
    generate: commandWords.describe(
      "A command that generates case folders in {out} from {seed}. Together they are one check, which stops at the first case that fails.",
    ),
  },
  needs: ({ generate }) => ({ run: true, reference: true, seed: true, commands: { generate } }),
  mistakes: ({ generate }) =>
    generate.includes("{out}")
      ? []
      : [["generate", "the generator must be told where to write: {out}"]],

  async prepare({ generate: command }, group, context) {
    const { assignment, instructor, workers } = context;
    const seed = seedOf(group, assignment, context.seed);
    const refuse = (problem: string): never => {
      throw new GraderError(`group ${group.name}, seed ${seed}: ${problem}`);
    };
    const drafts = await generateInputs(command, seed, assignment.args, instructor, refuse);
    const cases = await mapSettled(drafts, workers, async ({ name, input, only, own }) => {
      if (own?.run && assignment.reference)
        refuse(`"${name}" has its own "run", which "reference" cannot follow`);
      const made = await newCase(
        { name, input, only, own },
        group,
        context,
        group.comparison.outputs,
      );
      if ("testCase" in made) return made.testCase;
      return refuse(`the generated input "${name}" is not valid: ${made.refusal}`);
    });
    if (patternMatchesNoGolden(group, cases))
      refuse(
        group.comparison.only === undefined
          ? "the reference prints no number"
          : `"only" matches nothing that the reference prints`,
      );
    return {
      checks: [{ name: group.name, weight: 1 }],
      madeCases: cases,
      domain: domainOf(cases, group, context),
      run: async (student) => [await firstFailure(cases, group, student)],
    };
  },
});

/** A visible group gets a seed of its own if a hidden group uses one, so that it reveals no hidden input. */
export function seedOf(group: Group, { groups }: Assignment, seed: string): string {
  const hiddenOneUsesIt = groups.some(({ hidden, source }) => hidden && source.needs.seed);
  return !group.hidden && hiddenOneUsesIt ? digest("visible", seed).slice(0, 20) : seed;
}
