// Decides whether a varied input may be held against a student. The reference must answer it without
// errors, and always in the same way.

import { digest, mapSettled } from "@goldleaf/base";
import { distinct, type Shape } from "@goldleaf/inputs";
import type { Program } from "#build";
import { type AskOptions, askReference } from "#instructor";
import { envToExposeRandomness } from "#languages";
import type { Case, Group } from "#model";
import { comparisonFor } from "#model";
import type { CheckContext } from "../check-context.ts";
import { type InputDomain, shapeFor } from "../input-domain.ts";
import { newCase } from "../new-case.ts";
import { judgeCase, runCase } from "../run-case.ts";

/**
 * How many times the reference must repeat its answer. It needs more repeats once any of its answers
 * has been seen to vary.
 */
const repeats = { trusted: 6, suspected: 24 };

/** A reference that prints one of these words is refusing the input, even if it exits with 0. */
const complaint = /\b(invalid|illegal|usage|error|nan|inf|infinity|undefined)\b/gi;

export async function variedDomain(
  given: Case[],
  shapes: Shape[],
  isClean: (testCase: Case) => Promise<boolean>,
  group: Group,
  context: CheckContext,
) {
  const { assignment, instructor, workers } = context;
  const reference = context.reference as Program;
  const hasValidator = assignment.validator !== undefined;
  // If the solution needs most of the time limit for an input, a slower but correct program could time
  // out on it.
  const { seconds } = { ...assignment.limits, ...group.limits };
  const cpuSeconds = reference === context.solution ? seconds / 2 : Math.max(1, seconds);
  const options: AskOptions = {
    cpuSeconds,
    habits: await habitsOf(reference, given, group),
    keepsStderr: given.every(({ expected }) => expected.has("stderr")),
  };
  const goldens = given.flatMap(({ expected }) => [...expected]);
  const judged = new Set(goldens.map(([name]) => name));
  const complaintsIn = (bytes: Buffer) => bytes.toString().toLowerCase().match(complaint) ?? [];
  const usual = new Set(goldens.flatMap(([, bytes]) => complaintsIn(bytes)));
  const shared = {
    only: given[0]?.only,
    own: given[0]?.own,
    exitCode: given.some(({ exitCode }) => exitCode === "any") ? ("any" as const) : undefined,
  };
  const steadiness = new Map<string, Promise<boolean>>();
  let hasVaried = false;

  async function repeatsItself(testCase: Case): Promise<boolean> {
    const toRun = { testCase, group, instructor };
    for (
      let done = 0;
      done < (hasVaried ? repeats.suspected : repeats.trusted);
      done += repeats.trusted
    ) {
      const rounds = Array.from({ length: repeats.trusted }, (_, index) => done + index + 1);
      const verdicts = await mapSettled(rounds, workers, async (round) => {
        const run = await runCase(reference, toRun, {}, (job) => ({
          ...job,
          env: envToExposeRandomness(round),
        }));
        return judgeCase(run, toRun);
      });
      if (verdicts.every(({ status }) => status === "passed")) continue;
      hasVaried = true;
      return false;
    }
    return true;
  }

  return {
    alwaysShrinks: true,
    guideFor: async ({ input }) => ({
      shape: shapeFor(shapes, input),
      keepsRules: !hasValidator,
      hasValidator,
    }),
    async caseOf(draft, outputs = comparisonFor(shared, group.comparison).outputs) {
      const made = await newCase({ ...draft, ...shared }, group, context, outputs, options);
      if ("refusal" in made) return made;
      const expected = new Map(
        [...made.testCase.expected].filter(([name]) => judged.size === 0 || judged.has(name)),
      );
      const complains = [...expected.values()]
        .flatMap(complaintsIn)
        .some((word) => !usual.has(word));
      if (complains && !hasValidator) return { refusal: "the reference complains of it" };
      return { testCase: { ...made.testCase, expected, allowsMinusZero: !hasValidator } };
    },
    isSteady(testCase) {
      const key = digest(testCase.input);
      if (!steadiness.has(key))
        steadiness.set(
          key,
          isClean(testCase).then((clean) => clean && repeatsItself(testCase)),
        );
      return steadiness.get(key) as Promise<boolean>;
    },
    qualify: (cause) => (hasValidator ? cause : { kind: "differs", cause }),
  } satisfies InputDomain;
}

/**
 * Finds out whether the solution normally prompts on stderr or exits with a non-zero status, so that
 * neither is taken for a refusal.
 */
async function habitsOf(
  reference: Program,
  given: Case[],
  group: Group,
): Promise<AskOptions["habits"]> {
  if (given.length === 0 || group.comparison.interact !== undefined) return undefined;
  const outcomes = await mapSettled(
    given.slice(0, 2),
    2,
    async (testCase) => (await askReference(reference, testCase, group)).outcome,
  );
  const takesAny =
    group.comparison.exitCode === "any" || given.some(({ exitCode }) => exitCode === "any");
  return {
    exitCodes: takesAny ? distinct(outcomes.map(({ exitCode }) => exitCode)) : [],
    usesStderr: outcomes.every(({ stderr }) => stderr.length > 0),
  };
}
