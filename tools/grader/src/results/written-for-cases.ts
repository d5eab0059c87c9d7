// Decides whether a submission seems to be written for the given cases. It changes no score.

import { type CaseEvidence, isRuledOut, keyOfFailure, type Question, type Warning } from "#model";

/**
 * A program counts as a table of answers if its code holds at least this share of the cases, and it fails
 * at least this share of the inputs near them.
 */
const table = { held: 0.5, failed: 0.25, leastHeld: 3 };

/** The inputs that staff have `refused` are no evidence. */
export function writtenForCases(
  evidence: CaseEvidence | undefined,
  refused: Question[],
): Warning | undefined {
  if (evidence === undefined) return undefined;
  const { given, held } = evidence;
  const tried = evidence.tried.filter(
    ({ key, news }) =>
      !refused.some((no) => keyOfFailure(no.failure) === key || isRuledOut(news, no.news)),
  );
  const failed = tried.filter(({ differs }) => differs).length;
  const isTable =
    held.length >= Math.max(table.held * given, Math.min(given, table.leastHeld)) &&
    failed >= table.failed * tried.length;
  // An `if` that was added for one case leaves the program right on most inputs.
  const special = held.find(({ isCompared }) => isCompared);
  const example = special ?? held.toSorted((a, b) => b.values.length - a.values.length)[0];
  if (failed === 0 || example === undefined || !(isTable || special)) return undefined;
  const { values, at } = example;
  return {
    kind: "written-for-cases",
    given,
    held: held.length,
    values,
    at,
    failed,
    tried: tried.length,
  };
}
