// `vary: GROUP`: new calls like those that the unit tests of GROUP make.
import { type CheckContext, type PreparedGroup, resultOf } from "#checks";
import type { Group, NoInputs } from "#model";
import { frameworkNamed } from "../frameworks/frameworks.ts";
import { testsOfGroup } from "../prepare.ts";
import { type Part, partsOf } from "../run/parts.ts";
import { callExplorer } from "./call-explorer.ts";
import { CallJudge } from "./call-judge.ts";
import { checkCalls } from "./check-calls.ts";
import { learnCalls } from "./learn-calls.ts";
import { makeNewCalls } from "./new-calls.ts";

export async function varyCalls(
  count: number,
  group: Group,
  context: CheckContext,
): Promise<Omit<PreparedGroup, "group">> {
  const { assignment, solution } = context;
  const { name } = group;
  const source = assignment.groups.find(({ name }) => name === group.source.borrowedTests) as Group;
  const about = { assignment: assignment.name, group: name, hasValidator: false, isOfCalls: true };
  const skipped = (why: NoInputs, rules: string[] = []) => ({
    checks: [{ name, weight: 1 }],
    variation: { ...about, cases: 0, inputs: 0, dropped: 0, rules, whyNone: why },
    run: async () => [resultOf(name, "skipped", { kind: "no-inputs", why })],
  });
  const framework = frameworkNamed(source.source.needs.framework);
  if (framework?.calls === undefined || solution === undefined) return skipped("other-framework");

  const select = source.source.keys.select as string[] | undefined;
  // Decoys stay on here even with `decoys: false`, because they show whether the tests really allow a
  // difference.
  const all = await testsOfGroup(framework, { select }, source, context);
  // Calls learned from a hidden test would reveal it, so only the least secret tests are used.
  const [{ setup, tests, whyExposed }] = (await partsOf(all.tests, all.setup)) as [Part];
  const visibility = whyExposed ? "hidden" : tests.find((test) => test.visibility)?.visibility;

  const learned = await learnCalls(solution, tests, setup, framework.calls);
  const { recorded, answers, usual, maker, given, newsOf } = learned;
  const { cases, dropped, rules, others } = await makeNewCalls(learned, count, group, context);
  if (cases.length === 0)
    return skipped(
      "no-calls",
      rules.length > 0 ? rules : ["the tests call no function of the solution directly"],
    );

  const judge = new CallJudge({ name, setup, tests, recorded, answers, usual, maker });
  return {
    checks: [{ name, weight: 1, visibility }],
    variation: { ...about, cases: recorded.length, inputs: cases.length, dropped, rules },
    run: async ({ program }) => [
      { ...(await checkCalls(program, { name, cases, judge, maker, newsOf })), visibility },
    ],
    explorer: callExplorer({ maker, judge, given, checked: cases, others, newsOf }),
  };
}
