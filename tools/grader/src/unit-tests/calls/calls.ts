// `vary: GROUP`: new calls like those that the unit tests of GROUP make.
import { digest, filesOf, groupBy } from "@goldleaf/base";
import {
  type Budget,
  type Call,
  isNoNewer,
  keyOfScript,
  type Script,
  scriptsFor,
  shrinkScript,
  sizeOfScript,
  Usage,
} from "@goldleaf/inputs";
import type { Program } from "#build";
import {
  type CheckContext,
  type Explorer,
  hintsOf,
  type PreparedGroup,
  resultOf,
  seedOf,
} from "#checks";
import { type CheckResult, type Group, type NoInputs, statusOf } from "#model";
import { frameworkNamed } from "../frameworks/frameworks.ts";
import { testsOfGroup } from "../prepare.ts";
import { type Part, partsOf } from "../run/parts.ts";
import { balanced, type CallCase, CallCases } from "./call-cases.ts";
import { CallJudge } from "./call-judge.ts";
import { recordCalls } from "./record-calls.ts";
import { replay } from "./replay.ts";
import { leniencyIn } from "./same-answer.ts";

/** The tests' own calls are made of every program too, up to this many of each function or class. */
const maxRecorded = 100;
const maxCases = 2000;
/** So many of a program's failures are looked at, until one is fit for a note. */
const maxTried = 8;
const shrinking = { budget: { attempts: 400, seconds: 4 } satisfies Budget, batch: 50 };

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
  const all = await testsOfGroup(framework, { select }, source, context);
  // What is learned from a hidden test would give it away, so only the least secret tests count.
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
  // Where the solution leaves much to chance, the answers that came twice did so by chance too.
  const isRandom = ({ cases }: (typeof made)[0]) =>
    cases.filter((one) => steady.has(one)).length < 0.8 * cases.length;
  const usable = made.filter((one) => one.cases.length > 0 && !isRandom(one));
  const bySize = (some: CallCase[]) =>
    some.sort((a, b) => sizeOfScript(a.script) - sizeOfScript(b.script));
  const cases = bySize(usable.flatMap((one) => one.cases).filter((one) => steady.has(one)));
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

  const judge = new CallJudge({ setup, tests, recorded, answers, usual, maker });
  async function smallest<T>(
    testCase: CallCase,
    attempt: (smaller: CallCase) => Promise<{ failure?: T; seconds: number }>,
  ): Promise<T | undefined> {
    const news = newsOf(testCase.script);
    const attemptScript = async (script: Script) => {
      const smaller = await maker.caseOf(script, news.length > 0);
      return smaller ? attempt(smaller) : { seconds: 0 };
    };
    return shrinkScript(
      testCase.script,
      attemptScript,
      shrinking.budget,
      shrinking.batch,
      (script) => isNoNewer(newsOf(script), news),
    );
  }

  const casesBeyond = async () => {
    const wide = await Promise.all(
      usable.map(({ usage }) => casesOf(usage, Math.ceil(each / 2), true)),
    );
    return bySize(await maker.steady(wide.flatMap((one) => one.cases)));
  };
  // In a class these go to each student's first process too, and those that the student fails are kept.
  let beyond: Promise<CallCase[]> | undefined;
  const failedBeyond = new WeakMap<Program["recipe"], CallCase[]>();

  async function check(
    program: Program,
    isAgreed = async (_: CallCase) => true,
  ): Promise<CheckResult> {
    const wide = new Set(await beyond);
    const all = await judge.failures(program, [...cases, ...wide]);
    failedBeyond.set(
      program.recipe,
      all?.map(({ whole }) => whole).filter((one) => wide.has(one)) ?? [],
    );
    const failures = all?.filter(({ whole }) => !wide.has(whole));
    if (failures === undefined) return resultOf(group.name, "skipped", { kind: "calls-not-made" });
    for (const first of failures.slice(0, maxTried)) {
      // Each attempt that hangs would cost a whole time limit.
      const shrunk = first.got.stopped
        ? undefined
        : await smallest(first.testCase, async (smaller) => {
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
        if (
          !failure ||
          !(await isAgreed(failure.testCase)) ||
          !(await maker.isSound(failure.testCase))
        )
          continue;
        const { got } = failure;
        const status = got.stopped
          ? statusOf(got.stopped)
          : got.raised
            ? "crashed"
            : "wrong-output";
        const log = failure.testCase.source;
        return {
          ...resultOf(group.name, status, maker.causeOf(failure.testCase, got)),
          log,
          failedCalls: failure.testCase,
        };
      }
    }
    return resultOf(group.name, "passed");
  }
  const runWith = (
    isAgreed?: (testCase: CallCase) => Promise<boolean>,
  ): Pick<PreparedGroup, "run"> => ({
    run: async ({ program }) => [{ ...(await check(program, isAgreed)), visibility }],
  });

  return {
    checks: [{ name: group.name, weight: 1, visibility }],
    variation: {
      ...about,
      cases: recorded.length,
      inputs: cases.length,
      dropped: made.reduce((sum, { dropped }) => sum + dropped, 0),
      rules,
    },
    ...runWith(),
    explorer: {
      expectClass() {
        beyond ??= casesBeyond();
      },
      casesBeyond: async () => (await beyond) ?? [],
      async failedBy(program, some) {
        const wide = new Set(some.length > 1 ? await beyond : []);
        const untried = some.filter((one) => !wide.has(one));
        const failures = untried.length > 0 ? await judge.failures(program, untried) : [];
        const known =
          wide.size > 0
            ? failedBeyond.get(program.recipe)?.filter((one) => some.includes(one))
            : [];
        return [...(failures ?? []).map(({ whole }) => whole), ...(known ?? [])];
      },
      isSound: (testCase) => maker.isSound(testCase),
      smallest: async (testCase, stillFails) =>
        (await smallest(testCase, async (smaller) => ({
          failure: (await stillFails(smaller)) ? smaller : undefined,
          seconds: 0,
        }))) ?? testCase,
      whatIsNew: (testCase) => newsOf(testCase.script),
      withClass: runWith,
    } satisfies Explorer<CallCase>,
  };
}
