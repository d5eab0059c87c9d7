// An Autolab driver ends with a line such as {"scores": {"Output": 10}}.
import type { ReportedTest } from "#model";
import { readGradescopeResults } from "./gradescope.ts";

/** Only the last line counts, since the student's program prints to the same stream. */
export function readAutolab(text: string): ReportedTest[] | undefined {
  // What follows the scores, such as a scoreboard, is often not valid JSON.
  const [, scores] =
    /^\s*\{.*?"scores"\s*:\s*(\{[^{}]*\})/.exec(text.trimEnd().split("\n").at(-1) ?? "") ?? [];
  if (scores === undefined) return undefined;
  const tests = Object.entries(JSON.parse(scores)).map(([name, score]) => ({
    name,
    score: Number(score),
  }));
  return readGradescopeResults(JSON.stringify({ tests }));
}
