import { join } from "node:path";
import { decodeOutput, shown, wellFormed } from "@goldleaf/base";
import {
  actualOutput,
  excerpt,
  goldenUnits,
  isStream,
  judgedOutputs,
  maxExcerpt,
  rulesFor,
} from "#compare";
import { judgesOnlyPartOf } from "#disclosure";
import { withoutScratchPaths } from "#languages";
import type { Evidence, Group, Trial } from "#model";

const maxFiles = 20;

/** Java names its error first, and Python last. */
function bothEnds(bytes: Buffer | undefined, length: number): string {
  if (bytes === undefined || bytes.length <= length) return excerpt(bytes, length);
  const part = (from: number, to?: number) => wellFormed(decodeOutput(bytes.subarray(from, to)));
  const half = Math.floor(length / 2) - 2;
  return `${part(0, half).replace(/\n.*$/, "")}\n…\n${part(-half).replace(/^.*\n(?=[\s\S])/, "")}`;
}

/** An endless recursion prints one frame over and over. */
const withoutRepeats = (text: string) => text.replace(/^(\s+at .*\n)(?:\1|…\n){3,}/gm, "$1…\n");

/** The rows of 16 bytes before, at and after `offset`, each behind its own offset. */
function hexAround(bytes: Buffer, offset: number): string {
  const start = offset - (offset % 16);
  return [start - 16, start, start + 16]
    .filter((from) => from >= 0 && from < bytes.length)
    .map(
      (from) =>
        `offset ${from}: ${bytes.toString("hex", from, from + 16).replace(/..(?!$)/g, "$& ")}\n`,
    )
    .join("");
}

/** A failing run, cut to a size that a report can hold. `groups` are all of the assignment's. */
export function evidenceOf(
  { testCase, group, outcome, verdict }: Trial,
  groups: Group[],
): Evidence {
  const { input, expected, stored } = testCase;
  const judged = verdict.output ?? judgedOutputs(testCase, group.comparison)[0];
  const output = judged ?? "stdout";
  const files = [...input.files].slice(0, maxFiles);
  const { only, last, mode } = rulesFor(output, testCase, group.comparison);
  // An expected output that this group does not judge may belong to a hidden group.
  let golden = judged === undefined ? undefined : expected.get(judged);
  let actual = actualOutput(outcome, output);
  // Show only the compared part of the expected output. A hidden group grades the rest.
  if (
    golden &&
    !group.hidden &&
    groups.some((other) => other.hidden && judgesOnlyPartOf(group, other))
  ) {
    const units = goldenUnits(golden, rulesFor(output, testCase, group.comparison));
    golden = Buffer.from(units.map(({ text }) => text).join(""));
  }
  if (verdict.cause?.kind === "mismatch" && verdict.cause.mismatch.how === "bytes") {
    const { offset } = verdict.cause.mismatch;
    [golden, actual] = [golden, actual].map(
      (bytes) => bytes && Buffer.from(hexAround(bytes, offset)),
    );
  }
  return {
    args: input.args,
    files: Object.fromEntries(files.map(([name, bytes]) => [name, excerpt(bytes)])),
    stdin: excerpt(input.stdin),
    output,
    expected: excerpt(golden),
    // Of a run that was cut short, the last words matter most.
    actual: verdict.cause?.kind === "ending" ? bothEnds(actual, maxExcerpt) : excerpt(actual),
    stderr:
      output === "stderr" && verdict.status === "wrong-output" && isStream(outcome, output)
        ? ""
        : withoutRepeats(withoutScratchPaths(bothEnds(outcome.stderr, 1500))),
    run: testCase.own?.run,
    sought: mode.search && mode.name,
    isPartlyCompared:
      (verdict.diff && (only !== undefined || last !== undefined || mode.noun === "number")) ||
      undefined,
    isMissing: verdict.cause?.kind === "no-file" || undefined,
    dialogue: outcome.dialogue?.turns,
    diff: verdict.diff,
    fault: verdict.fault,
    golden: stored && shown(join(stored.dir, stored.goldens.get(output) ?? "")),
  };
}
