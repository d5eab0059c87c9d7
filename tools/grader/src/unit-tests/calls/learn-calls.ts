// Records the calls that a group's tests make, and learns how they use each function and class.
import { digest, filesOf, groupBy } from "@goldleaf/base";
import { keyOfScript, type Script, Usage } from "@goldleaf/inputs";
import type { Program } from "#build";
import { hintsOf } from "#checks";
import type { UnitTest } from "../frameworks/events.ts";
import type { CallLanguage } from "../frameworks/framework.ts";
import type { TestSetup } from "../run/setup.ts";
import { CallCases } from "./call-cases.ts";
import { recordCalls } from "./record-calls.ts";
import { replay } from "./replay.ts";
import { differencesAllowedIn } from "./same-answer.ts";

/** The tests' own calls are also made on every program, up to this many for each function or class. */
const maxRecorded = 100;

export type LearnedCalls = Awaited<ReturnType<typeof learnCalls>>;

export async function learnCalls(
  solution: Program,
  tests: UnitTest[],
  setup: TestSetup,
  language: CallLanguage,
) {
  const { scripts, unusable } = await recordCalls(solution, tests, setup, language);
  const distinct = [...new Map(scripts.map((script) => [digest(script), script])).values()];
  const byUsage = [...groupBy(distinct, keyOfScript)].map(
    ([key, same]) => [key, same.slice(0, maxRecorded)] as const,
  );
  const recorded = byUsage.flatMap(([, same]) => same);
  const answers = await replay(solution, recorded, setup);
  const returning = new Set(
    recorded.flatMap((script, row) => script.filter((_, at) => answers[row]?.[at]?.value)),
  );

  const hints = hintsOf(setup.context.assignment);
  const usages = new Map(
    byUsage
      .map(([key, same]) => [key, new Usage(same, (call) => returning.has(call), hints)] as const)
      .filter(([, usage]) => !usage.isEmpty),
  );
  const usual = differencesAllowedIn(sourceOfTests(setup));
  const maker = new CallCases(solution, setup, usual, recorded, answers);
  const given = recorded.flatMap((script, row) =>
    answers[row]?.length === script.length
      ? maker.upTo({ script, answers: answers[row] }, script.length - 1)
      : [],
  );
  const newsOf = (script: Script) => usages.get(keyOfScript(script))?.newsIn(script) ?? [];
  return { language, hints, recorded, answers, unusable, usages, usual, maker, given, newsOf };
}

const sourceOfTests = ({ tests, knownTests }: TestSetup): string =>
  [...filesOf(tests)]
    .flatMap(([path, bytes]) => (knownTests?.some(({ file }) => file === path) ? `${bytes}` : []))
    .join("\n");
