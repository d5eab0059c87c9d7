// Makes new calls like the tests' own, and keeps those that the solution answers cleanly and repeatably.
import { digest } from "@goldleaf/base";
import { type Call, nearScripts, scriptsFor, sizeOfScript, type Usage } from "@goldleaf/inputs";
import { type CheckContext, seedOf } from "#checks";
import type { Group } from "#model";
import { balanced, type CallCase } from "./call-cases.ts";
import type { LearnedCalls } from "./learn-calls.ts";

const maxCases = 2000;

/** Makes up to `count` cases for each function or class. `rules` describes them for the instructor. */
export async function makeNewCalls(
  { language, hints, recorded, unusable, usages, maker }: LearnedCalls,
  count: number,
  group: Group,
  context: CheckContext,
) {
  const seed = seedOf(group, context.assignment, context.seed);
  const each = Math.min(count, Math.ceil(maxCases / Math.max(1, usages.size)));
  const known = new Set(recorded.map((script) => digest(script)));

  async function casesOf(usage: Usage, wanted: number, isBeyond: boolean) {
    const scripts = scriptsFor(usage, hints, seed, isBeyond ? wanted : 2 * wanted, isBeyond).filter(
      (script) => !known.has(digest(script)),
    );
    const clean = (
      await Promise.all(scripts.map((script) => maker.caseOf(script, isBeyond)))
    ).filter((varied) => varied !== undefined);
    const distinct = [...new Map(clean.map((varied) => [varied.source, varied])).values()];
    return { usage, dropped: scripts.length - clean.length, cases: balanced(distinct, wanted) };
  }

  const made = await Promise.all([...usages.values()].map((usage) => casesOf(usage, each, false)));
  const steady = new Set(await maker.steady(made.flatMap(({ cases }) => cases)));
  // If many of the solution's answers are random, those that it repeated were probably repeated by
  // chance.
  const isRandom = ({ cases }: { cases: CallCase[] }) =>
    cases.filter((varied) => steady.has(varied)).length < 0.8 * cases.length;
  const usable = made.filter((batch) => batch.cases.length > 0 && !isRandom(batch));

  const nameOf = (call: Call) =>
    language
      .expression({ ...call, args: [], keywords: [] }, "")
      .replace(/^\./, "")
      .replaceAll("undefined", "…");
  const rules = made.flatMap((batch) => {
    const lines = batch.usage.describe(nameOf);
    const why = isRandom(batch)
      ? "the solution's answers differ from run to run"
      : "there is no other call within these rules that the solution answers cleanly";
    return usable.includes(batch)
      ? lines
      : `${lines[0]?.replace(/:?$/, ":")} not varied, since ${why}`;
  });

  /** Makes the cases that break the learned rules. */
  async function others(): Promise<CallCase[]> {
    const half = Math.ceil(each / 2);
    const byUsage = await Promise.all(
      usable.map(async ({ usage }) => {
        const [near, far] = await Promise.all([
          Promise.all(nearScripts(usage, half).map((script) => maker.caseOf(script, true))),
          casesOf(usage, half, true),
        ]);
        return [...near.filter((varied) => varied !== undefined), ...far.cases];
      }),
    );
    return maker.steady(byUsage.flat());
  }

  return {
    cases: usable
      .flatMap(({ cases }) => cases)
      .filter((varied) => steady.has(varied))
      .sort((a, b) => sizeOfScript(a.script) - sizeOfScript(b.script)),
    dropped: made.reduce((sum, { dropped }) => sum + dropped, 0),
    rules: [...rules, ...unusable],
    others,
  };
}
