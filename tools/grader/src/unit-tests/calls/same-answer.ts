// Decides whether two answers to a call are the same, ignoring the differences that the tests allow.
import { groupBy } from "@goldleaf/base";
import { type Call, keyOfCall, type Script, type Value } from "@goldleaf/inputs";
import type { Answer } from "./replay.ts";

/** The differences between two answers that are ignored. */
export interface AllowedDifferences {
  types?: boolean;
  order?: boolean;
  decimals?: boolean;
  /** The answer is ignored, except that the call must not raise where the solution's call does not. */
  result?: boolean;
  /**
   * This makes the comparison stricter: an object that cannot be looked into does not match a plain
   * value.
   */
  needsPlainValue?: boolean;
}

/** Searches the tests' source for signs that they ignore order, or compare numbers approximately. */
export const differencesAllowedIn = (testCode: string): AllowedDifferences => ({
  order:
    /\b(sorted|set|Counter|sort|assertCountEqual|contains\w*(InAnyOrder|Only|All)\w*|hasSameElementsAs|HashSet)\b[(<]/.test(
      testCode,
    ),
  decimals:
    /AlmostEqual|approx\(|isclose\(|round\(|abs\(|isCloseTo|, *(0?\.\d+|1e-\d+|[A-Z_]*(DELTA|EPS|TOL)\w*)\);/i.test(
      testCode,
    ),
});

const truths: Record<string, boolean | undefined> = {
  True: true,
  true: true,
  False: false,
  false: false,
};
export const isNothing = (value: Value | undefined): boolean =>
  value?.kind === "atom" && /^(None|null)$/.test(value.text ?? "");

const isTruthy = (value: Value) =>
  value.items
    ? value.items.length > 0
    : value.kind === "atom"
      ? (truths[value.text ?? ""] ?? !isNothing(value))
      : value.kind === "text"
        ? value.text !== ""
        : Number(value.text) !== 0;

function isSameValue(want: Value, got: Value, allowed: AllowedDifferences): boolean {
  if (want.kind === "opaque") return !isNothing(got);
  if (got.kind === "opaque") return !allowed.needsPlainValue;
  const truth = want.kind === "atom" ? truths[want.text ?? ""] : undefined;
  // A test for truth accepts 1 for True, and None for False.
  if (truth !== undefined) return truth === isTruthy(got);
  const [a, b] = [want, got].map(({ kind, text = "" }) =>
    kind === "int" || kind === "float"
      ? Number(text)
      : kind === "atom"
        ? Number(truths[text])
        : Number.NaN,
  ) as [number, number];
  if (want.kind === "int" && got.kind === "int") return want.text === got.text;
  if (Number.isFinite(a) && Number.isFinite(b))
    return (
      Math.abs(a - b) <=
      Math.max(allowed.decimals ? 0.0101 : 1e-9, Math.abs(a) * (allowed.decimals ? 1e-3 : 1e-6))
    );
  if (!want.items || !got.items)
    return (
      !want.items &&
      !got.items &&
      want.text === got.text &&
      (want.kind === "text") === (got.kind === "text")
    );
  const isTuple = ({ type }: Value) => type === "tuple";
  if (
    want.items.length !== got.items.length ||
    (!allowed.types && (want.kind !== got.kind || isTuple(want) !== isTuple(got)))
  )
    return false;
  if (want.type === "entry" || (want.kind === "list" && got.kind === "list" && !allowed.order))
    return want.items.every((item, at) => isSameValue(item, got.items?.[at] as Value, allowed));
  const left = [...got.items];
  return want.items.every((item) => {
    const at = left.findIndex((other) => isSameValue(item, other, allowed));
    return at !== -1 && left.splice(at, 1);
  });
}

/**
 * Compares two answers. If the solution returns nothing but changes its arguments, the changed
 * arguments are compared.
 */
export function isSameAnswer(
  { kind, args }: Call,
  want: Answer,
  got: Answer,
  allowed: AllowedDifferences,
): boolean {
  if (got.stopped) return false;
  if (want.raised || got.raised)
    return (
      want.raised !== undefined &&
      (allowed.result || (got.raised?.includes(want.raised[0] ?? "") ?? false))
    );
  if (allowed.result || kind === "new") return true;
  if (isNothing(want.value) && want.after)
    return want.after.every((arg, at) => isSameValue(arg, (got.after ?? args)[at] ?? arg, allowed));
  return !want.value || !got.value || isSameValue(want.value, got.value, allowed);
}

/** How a program does on the tests as a whole. It is `unearned` if it passes a test and its decoy. */
export type TestsVerdict = "passed" | "failed" | "unearned";

const choices: AllowedDifferences[] = [
  {},
  { types: true },
  { decimals: true },
  { types: true, order: true },
  { types: true, order: true, decimals: true },
];

/**
 * Works out which differences the tests allow. If a program passes the tests, then any way in which it
 * differs from the solution on the tests' own calls must be allowed. This returns the smallest such set
 * of differences for each call's key. A program that also passes the decoys proves nothing.
 */
export async function differencesShownAllowed(
  recorded: Script[],
  wanted: Answer[][],
  got: Answer[][],
  usual: AllowedDifferences,
  tryTests: () => Promise<TestsVerdict>,
): Promise<Map<string, AllowedDifferences>> {
  const pairs = recorded.flatMap((script, row) =>
    script.map((call, at) => ({ call, want: wanted[row]?.[at], got: got[row]?.[at] })),
  );
  const found = new Map<string, AllowedDifferences>();
  for (const [key, same] of groupBy(pairs, ({ call }) => keyOfCall(call))) {
    const fits = (allowed: AllowedDifferences) =>
      same.every(
        ({ call, want, got }) =>
          !want || !got || got.isUnknown || isSameAnswer(call, want, got, allowed),
      );
    const all = choices.map((choice) => ({
      ...choice,
      order: choice.order || usual.order,
      decimals: choice.decimals || usual.decimals,
    }));
    // No test reads the result of a call that returns nothing in the solution.
    const isUnread =
      same.every(({ want }) => (isNothing(want?.value) && !want?.after) || want?.raised) &&
      same.some(({ got }) => got?.value && !isNothing(got.value));
    const least = all.find(fits);
    const strictest = { ...(least ?? all.at(-1)), needsPlainValue: true };
    if (least && fits(strictest)) found.set(key, least);
    else if (!least && isUnread) found.set(key, { result: true });
    else {
      const verdict = await tryTests();
      const allowed =
        least ?? (verdict === "passed" ? { result: true } : (all.at(-1) as AllowedDifferences));
      found.set(key, verdict === "unearned" ? strictest : allowed);
    }
  }
  return found;
}
