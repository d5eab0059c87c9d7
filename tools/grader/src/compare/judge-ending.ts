import { cut } from "@goldleaf/base";
import type { Limits, Outcome } from "@goldleaf/sandbox";
import { readError, searchable } from "#languages";
import {
  type BadEnding,
  badEnding,
  type Case,
  type Comparison,
  statusOf,
  type Verdict,
} from "#model";

type EndingRules = Pick<Case, "exitCode" | "mayThrow">;

export const wantedExitCode = (testCase: EndingRules, comparison: Comparison): number | "any" =>
  testCase.exitCode ?? comparison.exitCode ?? 0;

/** The verdict on a run that did not end as its case asks. Undefined if it did. */
export function judgeEnding(
  outcome: Outcome,
  testCase: EndingRules,
  comparison: Comparison,
  limits: Limits,
): Verdict | undefined {
  const verdict = (ending: BadEnding, said?: string, isNamed?: boolean): Verdict => ({
    status: statusOf(ending),
    cause: { kind: "ending", ending, lastErrorLine: said && cut(said, 160), isNamed },
  });
  const wanted = wantedExitCode(testCase, comparison);
  const ending = badEnding(outcome, limits, wanted === "any" ? (outcome.exitCode ?? 0) : wanted);
  if (outcome.exitCode === 0 && ending === undefined) return undefined;
  if (ending?.by === "limit") return verdict(ending);

  const stderr = searchable(outcome.stderr);
  const read = outcome.exitCode === 0 ? undefined : readError(stderr);
  const error = (read?.exitCode ?? outcome.exitCode) === outcome.exitCode ? read : undefined;
  // A runtime that is told the memory limit stops itself just short of it.
  if (error?.kind === "out-of-memory") return verdict({ by: "limit", limit: "memory", limits });
  if (ending && error) return verdict(ending, error.line, true);
  if (ending) return verdict(ending, ending.by === "signal" ? undefined : lastErrorLine(stderr));

  // Interpreters exit with 1 after a crash, and many cases ask for 1 after bad input.
  const mayThrow = testCase.mayThrow ?? wanted === "any";
  const isAllowed = error === undefined || (error.kind === "exception" && mayThrow);
  return isAllowed ? undefined : verdict({ by: "unhandled-error" }, error.line, true);
}

function lastErrorLine(stderr: string): string {
  const lines = stderr.trim().split("\n");
  return lines.findLast((line) => /^\S.*(Error|Exception)\b/.test(line)) ?? lines.at(-1) ?? "";
}
