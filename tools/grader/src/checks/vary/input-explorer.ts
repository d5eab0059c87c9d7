// Inputs past the rules, for the questions that staff are asked.
import { mapSettled } from "@goldleaf/base";
import {
  type Budget,
  type Input,
  inputsBeyond,
  isNoNewer,
  type Shape,
  shrink,
  whatIsNew,
} from "@goldleaf/inputs";
import { type Group, hasFailed, type InputCase, inputCase } from "#model";
import { CaseRunner } from "../case-runner.ts";
import type { CheckContext } from "../check-context.ts";
import { hintsOf, type InputDomain, shapeFor } from "../input-domain.ts";
import type { Explorer } from "../kind.ts";

/** This share of the group's `count` is tried again past the rules. */
const shareBeyond = 0.3;
const budget: Budget = { attempts: 80, seconds: 5 };
/** Many programs hang on an input that is not legal. So a sweep has a shorter limit, and ends after a few hangs. */
const sweep = { share: 1 / 8, leastSeconds: 0.25, maxHangs: 3 };

interface Parts {
  shapes: Shape[];
  domain: InputDomain;
  group: Group;
  context: CheckContext;
  seed: string;
  count: number;
}

export function inputExplorer({
  shapes,
  domain,
  group,
  context,
  seed,
  count,
}: Parts): Omit<Explorer<InputCase>, "withClass"> {
  const caseOf = async (input: Input) => {
    const made = await domain.caseOf({ name: "varied", input });
    return "testCase" in made ? inputCase(made.testCase) : undefined;
  };
  const newsOf = (input: Input) => {
    const shape = shapeFor(shapes, input);
    return shape && whatIsNew(shape, input);
  };
  return {
    async casesBeyond() {
      const inputs = inputsBeyond(
        shapes,
        hintsOf(context.assignment),
        seed,
        Math.max(20, shareBeyond * count),
      );
      return (await mapSettled(inputs, context.workers, caseOf)).filter((one) => one !== undefined);
    },
    async failedBy(program, cases) {
      const runner = new CaseRunner(program, context);
      const full = program.recipe.limitsFor(group.limits).cpuSeconds;
      const cpuSeconds =
        cases.length > 1
          ? Math.min(full, Math.max(sweep.leastSeconds, full * sweep.share))
          : undefined;
      const failed: InputCase[] = [];
      let hangs = 0;
      for (const varied of cases) {
        const { verdict } = await runner.try(varied.testCase, group, {
          instruments: [],
          cpuSeconds,
        });
        if (hasFailed(verdict) && verdict.status !== "error") failed.push(varied);
        if (verdict.status === "timed-out" && ++hangs === sweep.maxHangs) break;
      }
      return failed;
    },
    isSound: async ({ testCase }) => (await domain.isSteady?.(testCase)) !== false,
    async smallest(varied, stillFails) {
      const { testCase } = varied;
      const known = newsOf(testCase.input) ?? [];
      async function attempt(input: Input) {
        const started = performance.now();
        const smaller = await caseOf(input);
        const failure = smaller && (await stillFails(smaller)) ? smaller : undefined;
        // Only a hang takes a whole second, so the outcome does not depend on the machine's speed.
        return { failure, seconds: Math.floor((performance.now() - started) / 1500) };
      }
      const allows = (input: Input) =>
        isNoNewer(newsOf(input) ?? [{ kind: "layout", text: "" }], known);
      const guide = { shape: shapeFor(shapes, testCase.input), hasValidator: true, allows };
      return (await shrink(testCase.input, attempt, budget, 1, guide)).smallest ?? varied;
    },
    whatIsNew: ({ testCase }) => newsOf(testCase.input) ?? [],
  };
}
