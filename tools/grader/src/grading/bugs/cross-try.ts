// Tries one student's smallest input on the others who failed something.
import { groupBy } from "../../base/group-by.ts";
import { mapSettled } from "../../base/map-settled.ts";
import { CaseRunner } from "../../checks/case-runner.ts";
import { troubleOf } from "../../checks/results.ts";
import { sizeOf } from "../../inputs/shape/learn.ts";
import { hasFailed } from "../../model/verdict.ts";
import type { Session } from "../session.ts";
import { type Behaviour, findingOf, type Probe } from "./behaviour.ts";

/** So the cost grows with the class, and not with its square. */
const rounds = 3;
const probesPerRound = 8;
/** After this many time-outs, a program is tried no further. */
const maxHangs = 2;

/** Adds to the findings, and returns the keys of the inputs that were tried on all. */
export async function crossTry(behaviours: Behaviour[], session: Session): Promise<Set<string>> {
  const shared = new Set<string>();
  const hangs = new Map<Behaviour, number>();

  async function tryAll(behaviour: Behaviour, probes: Probe[]): Promise<void> {
    const { findings, faults } = behaviour;
    // An instrument is slow, so it watches only programs in which it has found something.
    const watched = [undefined, ...[...findings.values()].map(({ probe }) => probe.instrument)];
    const program = behaviour.program.lighter({ withBuilds: true });
    const runner = new CaseRunner(program, session);
    try {
      for (const { key, testCase, group, instrument } of probes) {
        if (findings.has(key) || !watched.includes(instrument) || hangs.get(behaviour) === maxHangs)
          continue;
        const trial = await runner.try(testCase, group, {
          instruments: instrument ? [instrument] : [],
        });
        const { status } = trial.verdict;
        if (status === "timed-out") hangs.set(behaviour, (hangs.get(behaviour) ?? 0) + 1);
        if (hasFailed(trial.verdict) && status !== "error")
          findings.set(key, findingOf(trial, faults));
      }
    } catch (error) {
      // The grades are settled, so trouble here only leaves a student out of a list.
      troubleOf(error);
    } finally {
      await program.close();
    }
  }

  for (let round = 0; round < rounds; round++) {
    const probes = nextProbes(behaviours, shared);
    if (probes.length === 0) break;
    for (const { key } of probes) shared.add(key);
    await mapSettled(behaviours, session.students?.sandbox.workers ?? 1, (one) =>
      tryAll(one, probes),
    );
  }
  return shared;
}

/** First the inputs of those who fail no shared one yet, then the commonest, then the smallest. */
function nextProbes(behaviours: Behaviour[], shared: Set<string>): Probe[] {
  const offers = behaviours.flatMap(({ offers, findings }) => {
    const isAlone = ![...shared].some((key) => findings.has(key));
    return offers.filter(({ key }) => !shared.has(key)).map((probe) => ({ probe, isAlone }));
  });
  return [...groupBy(offers, ({ probe }) => probe.key).values()]
    .map((same) => ({
      probe: same[0]?.probe as Probe,
      alone: same.filter(({ isAlone }) => isAlone).length,
      all: same.length,
    }))
    .sort((a, b) => b.alone - a.alone || b.all - a.all || bySize(a.probe, b.probe))
    .slice(0, probesPerRound)
    .map(({ probe }) => probe);
}

export const bySize = (a: Probe, b: Probe): number =>
  sizeOf(a.testCase.input) - sizeOf(b.testCase.input) ||
  Buffer.compare(a.testCase.input.stdin, b.testCase.input.stdin) ||
  a.key.localeCompare(b.key, "en");
