import { join } from "node:path";
import type { Case, StoredCase } from "../assignment/model.ts";
import { shown } from "../base/paths.ts";
import { cut, decodeOutput } from "../base/text.ts";
import type { Trial } from "../hunt/examiner.ts";
import { withoutScratchPaths } from "../judge/scratch-paths.ts";
import { actualOutput, judgedOutputs } from "../judge/verdict.ts";
import type { Evidence } from "../report/model.ts";
import { commandFor, type Recipe, type Reproduce } from "./reproduce.ts";

/** No text in a report is longer. */
const maxCharacters = 4000;
const maxFiles = 20;

export const excerpt = (bytes: Buffer | undefined, length = maxCharacters): string =>
  bytes === undefined ? "" : cut(decodeOutput(bytes.subarray(0, 4 * length + 4)), length);

export function evidenceOf(
  trial: Omit<Trial, "seconds">,
  recipe: Recipe,
  reproduce: Reproduce,
): Evidence {
  const { testCase, group, outcome, verdict } = trial;
  const { args, files, stdin } = testCase.input;
  const output = verdict.output ?? judgedOutputs(testCase, group)[0] ?? "stdout";
  const show = verdict.output === "stdout" ? undefined : verdict.output;
  return {
    args,
    files: Object.fromEntries(
      [...files].slice(0, maxFiles).map(([name, bytes]) => [name, excerpt(bytes)]),
    ),
    stdin: excerpt(stdin),
    output,
    expected: excerpt(testCase.expected.get(output)),
    actual: excerpt(actualOutput(outcome, output)),
    stderr: withoutScratchPaths(excerpt(outcome.stderr, 1500)),
    diff: verdict.diff,
    fault: verdict.fault,
    golden: goldenPath(testCase, output),
    command: commandFor(testCase, { ...recipe, show }, reproduce),
  };
}

function goldenPath(testCase: Case | StoredCase, output: string): string | undefined {
  if (!("goldens" in testCase)) return undefined;
  return shown(join(testCase.dir, testCase.goldens.get(output) ?? ""));
}
