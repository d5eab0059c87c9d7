// Makes the inputs that staff may be asked about: those of the group's check, small changes to each
// case, and some that break the learned rules.
import { decodeOutput, digest, mapSettled, once } from "@goldleaf/base";
import {
  type Budget,
  distanceOf,
  type Input,
  inputsBeyond,
  isNoFarther,
  leastChanges,
  type News,
  newsFinder,
  type Shape,
  shrink,
} from "@goldleaf/inputs";
import { actualOutput, excerpt, rulesFor, unitsOf } from "#compare";
import {
  type Case,
  describeEnding,
  type Group,
  hasFailed,
  type InputCase,
  inputCase,
  type Trial,
} from "#model";
import { CaseRunner } from "../case-runner.ts";
import type { CheckContext } from "../check-context.ts";
import type { Candidate, Explorer } from "../explorer.ts";
import { hintsOf, type InputDomain, shapeFor } from "../input-domain.ts";
import { resultOfTrial } from "../results.ts";

/** How many extra inputs of each sort are tried, as a fraction of the group's `count`. */
const shares = { leastChanges: 0.25, beyond: 0.2 };
const budget: Budget = { attempts: 80, seconds: 5 };
/**
 * Many programs hang on an illegal input, so a sweep has a shorter time limit and stops after a few
 * hangs.
 */
const sweep = { share: 1 / 8, leastSeconds: 0.25, maxHangs: 3 };
const maxAnswer = 1000;

interface Parts {
  given: Case[];
  /** The cases that the group's own check tries. */
  checked: Case[];
  shapes: Shape[];
  domain: InputDomain;
  group: Group;
  context: CheckContext;
  seed: string;
  count: number;
}

export function inputExplorer(parts: Parts): Explorer<InputCase> {
  const { given, shapes, domain, group, context } = parts;
  const caseOf = async (input: Input) => {
    const made = await domain.caseOf({ name: "varied", input });
    return "testCase" in made ? inputCase(made.testCase) : undefined;
  };
  const hints = hintsOf(context.assignment);
  const finders = new Map(shapes.map((shape) => [shape, newsFinder(shape, hints)]));
  const newsOf = (input: Input) => finders.get(shapeFor(shapes, input) as Shape)?.(input);
  const isMiss = ({ verdict }: Trial) => hasFailed(verdict) && verdict.status !== "error";
  /**
   * Keeps only the part of an output that is compared, so that different prompts do not make two
   * students' answers differ.
   */
  function compared(output: string, bytes: Buffer | undefined, testCase: Case): string {
    const rules = rulesFor(output, testCase, group.comparison);
    const text = excerpt(bytes, 20 * maxAnswer);
    const isPart = rules.only !== undefined || rules.last !== undefined;
    const shown = isPart
      ? unitsOf(text, rules)
          .map((unit) => unit.text.trim())
          .join("\n")
      : text;
    return excerpt(Buffer.from(shown.trimEnd()), maxAnswer);
  }
  const solutionOf = (testCase: Case) =>
    [...testCase.expected].map(([output, bytes]) => compared(output, bytes, testCase)).join("\n");

  return {
    given: {
      functions: [],
      cases: given.map((testCase) => {
        const { args, files, stdin } = testCase.input;
        const texts = [...files.values(), stdin].map((bytes) =>
          decodeOutput(bytes.subarray(0, maxAnswer)),
        );
        return {
          input: [...args.filter((arg) => !files.has(arg)), ...texts].join(" "),
          answer: solutionOf(testCase),
        };
      }),
    },
    candidates: once(() => candidatesOf(parts, caseOf, newsOf)),
    async caseOf({ failure }) {
      const input = failure.kind === "input" ? failure.testCase.input : undefined;
      // Staff may have added this input to the cases of any group, including a hidden one.
      const cases = [...given, ...context.assignment.groups.flatMap(({ source }) => source.cases)];
      const isGiven = cases.some((testCase) => digest(testCase.input) === digest(input));
      return input && !isGiven ? caseOf(input) : undefined;
    },
    async failedBy(program, cases) {
      const runner = new CaseRunner(program, context);
      const full = program.recipe.limitsFor(group.limits).cpuSeconds;
      const cpuSeconds = Math.min(full, Math.max(sweep.leastSeconds, full * sweep.share));
      const failed: InputCase[] = [];
      let hangs = 0;
      for (const varied of cases) {
        const trial = await runner.try(varied.testCase, group, { instruments: [], cpuSeconds });
        if (isMiss(trial)) failed.push(varied);
        if (trial.verdict.status === "timed-out" && ++hangs === sweep.maxHangs) break;
      }
      return failed;
    },
    async missOf(program, { testCase }) {
      const runner = new CaseRunner(program, context);
      const trial = await runner.try(testCase, group);
      const { status, cause, output = "stdout" } = trial.verdict;
      // A time-out is not run again. That would cost a whole time limit, and the first one was already
      // timed carefully.
      const isSteady =
        isMiss(trial) &&
        (status === "timed-out" ||
          (await runner.try(testCase, group, { rerun: true })).verdict.status === status);
      if (!isSteady) return undefined;
      const answer =
        cause?.kind === "ending"
          ? `(${describeEnding(cause.ending)})`
          : cause?.kind === "fault"
            ? `(${cause.fault.what})`
            : compared(output, actualOutput(trial.outcome, output), testCase);
      return { result: resultOfTrial(group.name, trial), answer };
    },
    isSound: async ({ testCase }) => (await domain.isSteady?.(testCase)) !== false,
    async smallest(candidate, stillFails) {
      const { input } = candidate.varied.testCase;
      const known = newsOf(input);
      if (known === undefined) return candidate;
      async function attempt(smaller: Input) {
        const started = performance.now();
        const varied = await caseOf(smaller);
        const failure = varied && (await stillFails(varied)) ? varied : undefined;
        // Only a hang is long enough to count as a second, so the result does not depend on the
        // machine's speed.
        return { failure, seconds: Math.floor((performance.now() - started) / 1500) };
      }
      const allows = (smaller: Input) => isNoFarther(newsOf(smaller), known);
      const guide = { shape: shapeFor(shapes, input), hasValidator: true, allows };
      const { smallest } = await shrink(input, attempt, budget, 1, guide);
      return smallest
        ? { varied: smallest, news: newsOf(smallest.testCase.input) ?? [] }
        : candidate;
    },
    describe: ({ testCase }) => ({ solution: solutionOf(testCase) }),
  };
}

async function candidatesOf(
  { given, checked, shapes, context, seed, count }: Parts,
  caseOf: (input: Input) => Promise<InputCase | undefined>,
  newsOf: (input: Input) => News[] | undefined,
): Promise<Candidate<InputCase>[]> {
  const { assignment, workers } = context;
  const own = checked.map((testCase) => ({
    varied: inputCase(testCase),
    news: newsOf(testCase.input) ?? [],
    isInCheck: true,
  }));
  // If there is a validator, it decides which inputs are legal, so no further ones are made.
  if (assignment.validator !== undefined) return own;
  const [near, far] = [shares.leastChanges, shares.beyond].map((share) =>
    Math.max(20, share * count),
  );
  const hints = hintsOf(assignment);
  const known = new Set(checked.map(({ input }) => digest(input)));
  const inputs = [
    ...leastChanges(
      given.map(({ input }) => input),
      shapes,
      hints,
      near as number,
    ),
    ...inputsBeyond(shapes, hints, seed, far as number).map((input) => ({
      input,
      news: newsOf(input) ?? [],
    })),
  ].filter(({ input }) => !known.has(digest(input)) && known.add(digest(input)));
  const others = await mapSettled(inputs, workers, async ({ input, news }) => {
    const varied = await caseOf(input);
    return varied ? [{ varied, news }] : [];
  });
  return [...others.flat(), ...own].sort((a, b) => distanceOf(a.news) - distanceOf(b.news));
}
