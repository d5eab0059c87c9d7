// `vary: DIR`: inputs that are made from what the cases in DIR have in common.

import { GraderError, mapSettled } from "@goldleaf/base";
import { candidatesFor, describeShape, distinct, type Input } from "@goldleaf/inputs";
import { hasPartGoldens } from "#compare";
import type { Case, Group, NoInputs, Trial } from "#model";
import { comparisonFor } from "#model";
import type { CheckContext } from "../check-context.ts";
import { firstFailure } from "../first-failure.ts";
import { seedOf } from "../generate.ts";
import { type InputDomain, isLegal, shapesOf } from "../input-domain.ts";
import type { PreparedGroup } from "../kind.ts";
import { resultOf } from "../results.ts";
import { cleanlinessOf } from "./clean-solution.ts";
import { inputExplorer } from "./input-explorer.ts";
import { variedDomain } from "./varied-domain.ts";

/** Dropped inputs are replaced with new ones, until `count` times this many have been tried. */
const maxTries = 4;
/** Each input on which the reference hangs costs a whole time limit. */
const maxHangs = 10;

export async function varyInputs(
  count: number,
  group: Group,
  context: CheckContext,
): Promise<Omit<PreparedGroup, "group">> {
  const { assignment, workers } = context;
  const legal = (group.source.borrowed?.cases ?? []).filter((testCase) => isLegal(testCase, group));
  // Cases with keys of their own are treated as exceptions and left out, unless every case has such
  // keys.
  const usual = legal.filter(({ own }) => own === undefined);
  const given = usual.length > 0 ? usual : legal;
  const shapes = shapesOf(given, group, assignment);
  const { isAlwaysUnclean, isClean } = await cleanlinessOf(given, group, context);
  const domain = await variedDomain(given, shapes, isClean, group, context);
  const hasValidator = assignment.validator !== undefined;
  const seed = seedOf(group, assignment, context.seed);
  const inputs = given.map(({ input }) => input);
  let whyNone = whyNotJudged(given, group);
  if (isAlwaysUnclean) whyNone ??= "unclean";
  const next = whyNone ? () => [] : candidatesFor({ shapes, inputs, seed, hasValidator });
  const { cases, dropped } = await casesFrom(next, count, domain, workers);

  if (cases.length === 0)
    whyNone ??= dropped > 0 ? "all-dropped" : shapes.length > 0 ? "nothing-new" : "no-shape";
  if (whyNone && group.points > 0) {
    throw new GraderError(
      `group ${group.name} has no input to give points for; set its points to 0, and \`grade verify\` will say why`,
    );
  }
  return {
    checks: [{ name: group.name, weight: 1 }],
    madeCases: cases,
    variation: {
      assignment: assignment.name,
      group: group.name,
      hasValidator,
      dropped,
      whyNone,
      cases: given.length,
      inputs: cases.length,
      rules: shapes.flatMap((shape, index) => [
        ...(index > 0 ? ["or:"] : []),
        ...describeShape(shape),
      ]),
    },
    domain,
    async run(student) {
      if (whyNone) return [resultOf(group.name, "skipped", { kind: "no-inputs", why: whyNone })];
      const isConfirmed = async ({ testCase, verdict }: Trial) =>
        (await student.cases.try(testCase, group, { rerun: true })).verdict.status ===
          verdict.status && (await domain.isSteady(testCase));
      const result = await firstFailure(cases, group, student, isConfirmed);
      return [result.trial && !hasValidator ? { ...result, cause: { kind: "differs" } } : result];
    },
    explorer:
      whyNotJudged(given, group) || whyNone === "unclean"
        ? undefined
        : inputExplorer({ given, checked: cases, shapes, domain, group, context, seed, count }),
  };
}

/** The reason, if any, why a new input cannot be judged in the same way as these cases. */
function whyNotJudged(given: Case[], { comparison }: Group): NoInputs | undefined {
  if (distinct(given.map(({ only }) => only)).length > 1) return "own-patterns";
  if (distinct(given.map(({ own }) => JSON.stringify(own))).length > 1) return "own-keys";
  return hasPartGoldens(comparisonFor(given[0] ?? {}, comparison)) ? "part-goldens" : undefined;
}

/**
 * Takes inputs from `next` until there are `count` that the validator accepts and the reference
 * answers.
 */
async function casesFrom(
  next: (count: number) => Input[],
  count: number,
  domain: InputDomain,
  workers: number,
) {
  const cases: Case[] = [];
  let [dropped, hangs] = [0, 0];
  for (
    let inputs: Input[] = [];
    cases.length < count && cases.length + dropped < maxTries * count && hangs < maxHangs;
  ) {
    if (inputs.length === 0) inputs = next(count - cases.length);
    if (inputs.length === 0) break;
    // The batch size is fixed, so that the result is the same for any number of workers.
    const made = await mapSettled(inputs.splice(0, 16), workers, (input) =>
      domain.caseOf({ name: "varied", input }),
    );
    for (const newCase of made) {
      if ("testCase" in newCase) cases.push(newCase.testCase);
      else [dropped, hangs] = [dropped + 1, hangs + Number(newCase.isAtLimit === true)];
    }
  }
  return { cases, dropped };
}
