import { join } from "node:path";
import { judgesOnlyPartOf } from "../assignment/exposure.ts";
import { shown } from "../base/paths.ts";
import { cut, decodeOutput, wellFormed } from "../base/text.ts";
import { actualOutput, goldenUnits, judgedOutputs, rulesFor } from "../compare/outputs.ts";
import { withoutScratchPaths } from "../languages/logs.ts";
import type { Group } from "../model/assignment.ts";
import type { Evidence } from "../model/report.ts";
import type { Trial } from "../model/verdict.ts";

/** No text in a report is longer. */
const maxCharacters = 4000;
const maxFiles = 20;

export const excerpt = (bytes: Buffer | undefined, length = maxCharacters): string =>
  bytes === undefined ? "" : cut(decodeOutput(bytes.subarray(0, 4 * length + 4)), length);

/** Java names its error first, and Python last. */
function bothEnds(bytes: Buffer | undefined, length: number): string {
  if (bytes === undefined || bytes.length <= length) return excerpt(bytes, length);
  const part = (from: number, to?: number) => wellFormed(decodeOutput(bytes.subarray(from, to)));
  const half = Math.floor(length / 2) - 2;
  return `${part(0, half).replace(/\n.*$/, "")}\n…\n${part(-half).replace(/^.*\n(?=[\s\S])/, "")}`;
}

/** An endless recursion prints one frame over and over. */
const withoutRepeats = (text: string) => text.replace(/^(\s+at .*\n)(?:\1|…\n){3,}/gm, "$1…\n");

/** A failing run, cut to a size that a report can hold. `groups` are all of the assignment's. */
export function evidenceOf(
  { testCase, group, outcome, verdict }: Trial,
  groups: Group[],
): Evidence {
  const { input, expected, stored } = testCase;
  const output = verdict.output ?? judgedOutputs(testCase, group.comparison)[0] ?? "stdout";
  const files = [...input.files].slice(0, maxFiles);
  const { only, last } = rulesFor(output, testCase, group.comparison);
  let golden = expected.get(output);
  // The rest of this golden is a hidden group's to judge.
  if (
    golden &&
    !group.hidden &&
    groups.some((other) => other.hidden && judgesOnlyPartOf(group, other))
  ) {
    const units = goldenUnits(golden, rulesFor(output, testCase, group.comparison));
    golden = Buffer.from(units.map(({ text }) => text).join(""));
  }
  return {
    args: input.args,
    files: Object.fromEntries(files.map(([name, bytes]) => [name, excerpt(bytes)])),
    stdin: excerpt(input.stdin),
    output,
    expected: excerpt(golden),
    // Of a run that was cut short, the last words matter most.
    actual:
      verdict.cause?.kind === "ending"
        ? bothEnds(actualOutput(outcome, output), maxCharacters)
        : excerpt(actualOutput(outcome, output)),
    stderr: withoutRepeats(withoutScratchPaths(bothEnds(outcome.stderr, 1500))),
    isPartlyCompared: (verdict.diff && (only !== undefined || last !== undefined)) || undefined,
    isMissing: verdict.cause?.kind === "no-file" || undefined,
    dialogue: outcome.dialogue?.turns,
    diff: verdict.diff,
    fault: verdict.fault,
    golden: stored && shown(join(stored.dir, stored.goldens.get(output) ?? "")),
  };
}
