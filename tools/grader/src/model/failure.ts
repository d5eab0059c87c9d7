// What a program can be seen to fail: an input, a unit test or a list of function calls.

import { digest } from "@goldleaf/base";
import type { Case } from "./assignment.ts";

export type Failure = InputCase | NamedTest | CallList;

/** What a `vary` group makes, and what can be saved among the assignment's cases or tests. */
export type VariedCase = InputCase | CallList;

export interface InputCase {
  kind: "input";
  testCase: Case;
}

export interface NamedTest {
  kind: "test";
  group: string;
  name: string;
}

export interface CallList {
  kind: "calls";
  /** The calls as a student would type them. */
  source: string;
  /** What the solution does at the last one, such as "returns [1, 1]". */
  expected: string;
  /** A file with a test of them. `NAME` in both stands for a name of its own. */
  test: { path: string; code: string };
}

export const inputCase = (testCase: Case): InputCase => ({ kind: "input", testCase });

/** A whole class shares its stored cases, and they can be large, so each is hashed only once. */
const inputKeys = new WeakMap<Case["input"], string>();

/** Suggested cases and the answers in marking.json are named after this key, so it must not change. */
export function keyOfFailure(failure: Failure): string {
  if (failure.kind === "test") return digest(failure.group, failure.name);
  if (failure.kind === "calls") return digest(failure.source);
  const { input } = failure.testCase;
  const key = inputKeys.get(input) ?? digest(input);
  inputKeys.set(input, key);
  return key;
}

/** Whether it is one of the cases in the assignment's folders. */
export const isStoredCase = (failure: Failure): boolean =>
  failure.kind === "input" && failure.testCase.stored !== undefined;

/** Drops what the group keeps in a case in order to run it again, which a report does not need. */
export function forReport(varied: VariedCase): VariedCase {
  if (varied.kind === "input") return varied;
  const { kind, source, expected, test } = varied;
  return { kind, source, expected, test };
}
