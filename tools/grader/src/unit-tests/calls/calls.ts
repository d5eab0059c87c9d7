// `vary: GROUP`: new calls like those that the unit tests of GROUP make.
import { digest, filesOf, groupBy } from "@goldleaf/base";
import {
  type Call,
  keyOfScript,
  nearScripts,
  type Script,
  scriptsFor,
  sizeOfScript,
  Usage,
} from "@goldleaf/inputs";
import type { Program } from "#build";
import { type CheckContext, hintsOf, type PreparedGroup, resultOf, seedOf } from "#checks";
import type { CheckResult, Group, NoInputs } from "#model";
import { frameworkNamed } from "../frameworks/frameworks.ts";
import { testsOfGroup } from "../prepare.ts";
import { type Part, partsOf } from "../run/parts.ts";
import { balanced, type CallCase, CallCases } from "./call-cases.ts";
import { callExplorer } from "./call-explorer.ts";
import { CallJudge } from "./call-judge.ts";
import { recordCalls } from "./record-calls.ts";
import { replay } from "./replay.ts";
import { leniencyIn } from "./same-answer.ts";
import { smallestCase } from "./smallest-case.ts";

/** The tests' own calls are also made on every program, up to this many for each function or class. */
const maxRecorded = 100;
const maxCases = 2000;
/** The most failures of one program to examine while looking for one that can be reported. */
const maxTried = 8;

export async function varyCalls(
  count: number,
  group: Group,
  context: CheckContext,
): Promise<Omit<PreparedGroup, "group">> {
  const { assignment } = context;
  const source = assignment.groups.find(({ name }) => name === group.source.borrowedTests) as Group;
  const about = {
    assignment: assignment.name,
    group: group.name,
    hasValidator: false,
    isOfCalls: true,
  };
  const nothing = (why: NoInputs, rules: string[] = []) => ({
    checks: [{ name: group.name, weight: 1 }],
    variation: { ...about, cases: 0, inputs: 0, dropped: 0, rules, whyNone: why },
    run: async () => [resultOf(group.name, "skipped", { kind: "no-inputs", why })],
  });
  const framework = frameworkNamed(source.source.needs.framework);
  const { solution } = context;
  if (framework?.calls === undefined || solution === undefined) return nothing("other-framework");

  const select = source.source.keys.select as string[] | undefined;
  // Decoys stay on here even with `decoys: false`, since they show whether the tests really allow a difference.
  const all = await testsOfGroup(framework, { select }, source, context);
  // Calls learned from a hidden test would reveal it, so only the least secret tests are used.
  const [{ setup, tests, whyExposed }] = (await partsOf(all.tests, all.setup)) as [Part];
  const visibility = whyExposed ? "hidden" : tests.find((test) => test.visibility)?.visibility;
  const found = await recordCalls(solution, tests, setup, framework.calls);
  const byUsage = [
    ...groupBy(
      [...new Map(found.scripts.map((one) => [digest(one), one])).values()],
      keyOfScript,
    ).values(),
  ].map((some) => some.slice(0, maxRecorded));
  const recorded = byUsage.flat();
  const answers = await replay(solution, recorded, setup);
  const returning = new Set(
    recorded.flatMap((script, row) => script.filter((_, at) => answers[row]?.[at]?.value)),
  );

  const hints = hintsOf(assignment);
  const usual = leniencyIn(
    [...filesOf(setup.tests)]
      .flatMap(([path, bytes]) =>
        setup.knownTests?.some(({ file }) => file === path) ? `${bytes}` : [],
      )
      .join("\n"),
  );
  const maker = new CallCases(solution, setup, usual, recorded, answers);
  const usages = new Map(
    byUsage
      .map(
        (some) =>
          [
            keyOfScript(some[0] as Script),
            new Usage(some, (call) => returning.has(call), hints),
          ] as const,
      )
      .filter(([, usage]) => !usage.isEmpty),
  );
  const newsOf = (script: Script) => usages.get(keyOfScript(script))?.newsIn(script) ?? [];
  const seed = seedOf(group, assignment, context.seed);
  const each = Math.min(count, Math.ceil(maxCases / Math.max(1, usages.size)));
  const known = new Set(recorded.map((script) => digest(script)));
  const nameOf = (call: Call) =>
    framework.calls
      ?.expression({ ...call, args: [], keywords: [] }, "")
      .replace(/^\./, "")
      .replaceAll("undefined", "…") ?? "";

  async function casesOf(usage: Usage, wanted: number, isBeyond: boolean) {
    const scripts = scriptsFor(usage, hints, seed, isBeyond ? wanted : 2 * wanted, isBeyond).filter(
      (script) => !known.has(digest(script)),
    );
    const clean = (
      await Promise.all(scripts.map((script) => maker.caseOf(script, isBeyond)))
    ).filter((one) => one !== undefined);
    return {
      usage,
      dropped: scripts.length - clean.length,
      cases: balanced(
        [...new Map(clean.map((varied) => [varied.source, varied])).values()],
        wanted,
      ),
    };
  }
  const made = await Promise.all([...usages.values()].map((usage) => casesOf(usage, each, false)));
  const steady = new Set(await maker.steady(made.flatMap(({ cases }) => cases)));
  // If many of the solution's answers are random, those that it repeated were probably repeated by
  // chance.
  const isRandom = ({ cases }: (typeof made)[0]) =>
    cases.filter((one) => steady.has(one)).length < 0.8 * cases.length;
  const usable = made.filter((one) => one.cases.length > 0 && !isRandom(one));
  const bySize = (some: CallCase[]) =>
    some.sort((a, b) => sizeOfScript(a.script) - sizeOfScript(b.script));
  const cases = bySize(usable.flatMap((one) => one.cases).filter((one) => steady.has(one)));
  const given = recorded.flatMap((script, row) =>
    answers[row]?.length === script.length
      ? maker.upTo({ script, answers: answers[row] }, script.length - 1)
      : [],
  );
  const rules = [
    ...made.flatMap((one) => {
      const lines = one.usage.describe(nameOf);
      const why = isRandom(one)
        ? "the solution's answers differ from run to run"
        : "there is no other call within these rules that the solution answers cleanly";
      return usable.includes(one)
        ? lines
        : `${lines[0]?.replace(/:?$/, ":")} not varied, since ${why}`;
    }),
    ...found.unusable,
  ];
  if (cases.length === 0)
    return nothing(
      "no-calls",
      rules.length > 0 ? rules : ["the tests call no function of the solution directly"],
    );

  const judge = new CallJudge({ name: group.name, setup, tests, recorded, answers, usual, maker });
  async function others(): Promise<CallCase[]> {
    const some = await Promise.all(
      usable.map(async ({ usage }) => {
        const [near, far] = await Promise.all([
          Promise.all(
            nearScripts(usage, Math.ceil(each / 2)).map((script) => maker.caseOf(script, true)),
          ),
          casesOf(usage, Math.ceil(each / 2), true),
        ]);
        return [...near.filter((varied) => varied !== undefined), ...far.cases];
      }),
    );
    return maker.steady(some.flat());
  }

  async function check(program: Program): Promise<CheckResult> {
    const failures = await judge.failures(program, cases);
    if (failures === undefined) return resultOf(group.name, "skipped", { kind: "calls-not-made" });
    for (const first of failures.slice(0, maxTried)) {
      // A call that was stopped is not shrunk, because each attempt that hangs would cost a whole time
      // limit.
      const shrunk = first.got.stopped
        ? undefined
        : await smallestCase(first.testCase, maker, newsOf, async (smaller) => {
            const [failure] = (await judge.failures(program, [smaller])) ?? [];
            return {
              failure:
                failure && !failure.got.stopped && !failure.got.raised === !first.got.raised
                  ? failure
                  : undefined,
              seconds: failure?.got.stopped ? 2 : 0,
            };
          });
      for (const { testCase } of shrunk ? [shrunk, first] : [first]) {
        const failure = await judge.failureAlone(program, testCase);
        if (failure && (await maker.isSound(failure.testCase))) return judge.resultOf(failure);
      }
    }
    return resultOf(group.name, "passed");
  }

  return {
    checks: [{ name: group.name, weight: 1, visibility }],
    variation: {
      ...about,
      cases: recorded.length,
      inputs: cases.length,
      dropped: made.reduce((sum, { dropped }) => sum + dropped, 0),
      rules,
    },
    run: async ({ program }) => [{ ...(await check(program)), visibility }],
    explorer: callExplorer({ maker, judge, given, checked: cases, others, newsOf }),
  };
}
