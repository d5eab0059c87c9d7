// Which lines set the failing runs apart from the passing ones. It runs nothing.

import { groupBy, type Tree, textOf } from "@goldleaf/base";
import { frameIn } from "#languages";
import type { Suspect } from "#model";
import type { RecordedRun } from "./record-runs.ts";

/**
 * No line is named unless the best one meets these thresholds. docs/contributing/benchmarks.md measures
 * their effect.
 */
const needed = { passingRuns: 2, score: 0.55, shareOfPassing: 0.4, ties: 5 };
const maxSuspects = 3;

/** Ochiai's formula: 1 for a line that runs in all the failing runs and in no other. */
const scoreOf = ({ failing, passing }: Suspect) =>
  failing.ran / Math.sqrt(failing.of * (failing.ran + passing.ran));

const shareOf = ({ ran, of }: Suspect["passing"]) => ran / of;

/** Among lines that always run together, a condition is the likeliest fault, and then what prints. */
function likelihoodOf({ isBranch, code = "" }: Suspect): number {
  if (/^\W*(return 0|break|continue)\b/.test(code)) return 0;
  return isBranch ? 3 : /print|puts|cout/.test(code) ? 2 : 1;
}

/**
 * The lines of `own` that the first run executed, the most suspect first. Each is judged as a whole
 * or by one of its branches, whichever says more.
 */
export function rankLines(runs: RecordedRun[], own: Tree): Suspect[] {
  const [failing, passing] = [true, false].map((is) => runs.filter((run) => run.hasFailed === is));
  const candidates = [...(runs[0]?.coverage ?? [])].flatMap(([file, { lines, branches }]) => {
    const steps = [...[...lines.keys()].filter((line) => lines.get(line)), ...branches];
    const frames = new Map([...lines.keys()].map((line) => [line, frameIn(own, file, line)]));
    return steps.flatMap((step): Suspect[] => {
      const isBranch = typeof step === "string";
      const frame = frames.get(Number.parseInt(`${step}`, 10));
      const tally = (some: RecordedRun[] = []) => {
        const files = some.map(({ coverage }) => coverage.get(file));
        const ran = files.filter((recorded) =>
          isBranch ? recorded?.branches.has(step) : recorded?.lines.get(step),
        );
        return { ran: ran.length, of: some.length };
      };
      const saysSomething = /\w/.test(frame?.code?.replace(/\belse\b|\/\/.*/g, "") ?? "");
      return frame && saysSomething
        ? [{ ...frame, isBranch, failing: tally(failing), passing: tally(passing) }]
        : [];
    });
  });
  const byLine = groupBy(
    candidates.filter(({ failing, passing }) => shareOf(passing) < shareOf(failing)),
    ({ file, line }) => `${line} ${file}`,
  );
  return [...byLine.values()]
    .map((ways) => ways.reduce((best, way) => (scoreOf(way) > scoreOf(best) ? way : best)))
    .sort(
      (a, b) => scoreOf(b) - scoreOf(a) || likelihoodOf(b) - likelihoodOf(a) || a.line - b.line,
    );
}

/** Empty if the evidence is weak. */
export function strongest(ranked: Suspect[]): Suspect[] {
  const [best] = ranked;
  const isStrong =
    best !== undefined &&
    best.passing.of >= needed.passingRuns &&
    scoreOf(best) >= needed.score &&
    best.failing.ran === best.failing.of &&
    shareOf(best.passing) <= needed.shareOfPassing &&
    ranked.filter((suspect) => scoreOf(suspect) === scoreOf(best)).length <= needed.ties;
  return isStrong ? ranked.slice(0, maxSuspects) : [];
}

/**
 * Leaves out the lines that the starter gave. If the strongest suspect is one of those, the likely cause is
 * code that has not been written yet, and no line is named.
 */
export function writtenByStudent(suspects: Suspect[], starter: Tree): Suspect[] {
  const isGiven = ({ file, code }: Suspect) =>
    textOf(starter, file)
      .split("\n")
      .some((line) => line.trim() === code?.trim());
  return suspects[0] && isGiven(suspects[0]) ? [] : suspects.filter((suspect) => !isGiven(suspect));
}
