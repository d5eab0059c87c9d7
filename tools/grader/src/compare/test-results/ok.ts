// What `ok --score --score-out FILE` writes: a line such as "    hailstone: 0.5/1" for each question.
import type { ReportedTest } from "#model";
import { readGradescopeResults } from "./gradescope.ts";

export function readOk(text: string): ReportedTest[] | undefined {
  if (!text.startsWith("Point breakdown")) return undefined;
  const tests = [...text.matchAll(/^ +(.+): ([\d.]+)\/([\d.]+)\r?$/gm)].map(
    ([, name, score, max_score]) => ({ name, score, max_score }),
  );
  return readGradescopeResults(JSON.stringify({ tests }));
}
