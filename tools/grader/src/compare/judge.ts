import { decodeFile, decodeOutput, hasMark } from "@goldleaf/base";
import type { Limits, Outcome } from "@goldleaf/sandbox";
import type { Case, Comparison, DiffRow, Mismatch, Verdict } from "#model";
import { compareInAnyOrder } from "./any-order.ts";
import { binaryMismatch, isComparedAsBytes } from "./binary.ts";
import { diffRows } from "./diff-rows.ts";
import { findMismatch, isSlight } from "./find-mismatch.ts";
import { judgeEnding } from "./judge-ending.ts";
import { lines } from "./line-modes.ts";
import { canNarrow, narrowed } from "./narrow.ts";
import { actualOutput, goldenUnits, judgedOutputs, rulesFor } from "./outputs.ts";
import type { Rules, Unit } from "./rules.ts";
import { unitsOf } from "./units.ts";

/** Judges how the run ended, and then each output against its golden. */
export const judge = (
  outcome: Outcome,
  testCase: Case,
  comparison: Comparison,
  limits: Limits,
): Verdict =>
  judgeEnding(outcome, testCase, comparison, limits) ?? judgeOutputs(outcome, testCase, comparison);

export function judgeOutputs(outcome: Outcome, testCase: Case, comparison: Comparison): Verdict {
  const status = "wrong-output";
  // "Only the spacing differs" would be untrue while another output is plainly wrong.
  let slight: Verdict | undefined;
  for (const output of judgedOutputs(testCase, comparison)) {
    const golden = testCase.expected.get(output) as Buffer;
    const bytes = actualOutput(outcome, output);
    if (bytes === undefined) return notWritten(outcome, output);
    const rules = rulesFor(output, testCase, comparison);
    if (!rules.mode.search && bytes.equals(golden)) continue;

    const found = compareBytes(golden, bytes, rules);
    if (found === undefined) continue;
    if (
      testCase.allowsMinusZero &&
      !compareBytes(withPlainZeros(golden), withPlainZeros(bytes), rules)
    )
      continue;
    const { mismatch, diff } = found;
    if (mismatch.how === "lacks-match") mismatch.isInOutput = bytes.includes(mismatch.want);
    const verdict: Verdict = {
      status,
      output,
      diff,
      cause: { kind: "mismatch", output, mismatch },
    };
    if (!isSlight(mismatch)) return verdict;
    slight ??= verdict;
  }
  return slight ?? { status: "passed" };
}

const withPlainZeros = (bytes: Buffer) =>
  Buffer.from(bytes.toString("latin1").replace(/(?<!\d)-(?=0\.0+(?!\d))/g, ""), "latin1");

export function notWritten(outcome: Outcome, output: string): Verdict {
  const found = outcome.files.get(output)?.kind as "link" | "folder" | undefined;
  return { status: "wrong-output", output, cause: { kind: "no-file", output, found } };
}

function compareBytes(
  golden: Buffer,
  bytes: Buffer,
  rules: Rules,
): { mismatch: Mismatch; diff?: DiffRow[] } | undefined {
  if (rules.mode.search) {
    // An output that must stay empty, as stderr often must, has nothing to look for.
    if (golden.length === 0) return compareBytes(golden, bytes, { ...rules, mode: lines });
    const mismatch = rules.mode.search(decodeFile(golden), decodeOutput(bytes), rules);
    return mismatch && { mismatch, diff: undefined };
  }
  if (isComparedAsBytes(golden, rules))
    return { mismatch: binaryMismatch(golden, bytes), diff: undefined };
  if (canNarrow(golden, bytes, rules) && !hasMark(golden)) {
    const { expected, actual } = narrowed(golden, bytes, rules);
    return compareInOrder(expected, actual, rules, true);
  }
  const [expected, actual] = [
    goldenUnits(golden, rules, bytes),
    unitsOf(decodeOutput(bytes), rules),
  ];
  return (rules.anyOrder ? compareInAnyOrder : compareInOrder)(expected, actual, rules);
}

function compareInOrder(expected: Unit[], actual: Unit[], rules: Rules, isPart = false) {
  const mismatch = findMismatch(expected, actual, rules, isPart);
  return mismatch && { mismatch, diff: diffRows(expected, actual, rules) };
}
