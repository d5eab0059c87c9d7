import type { Report, Result } from "./report.ts";
import { hasFailed } from "./verdict.ts";

const hasFullMarks = ({ score, maxScore }: Result) => score === maxScore;

/** What an audit shows to be wrong with the assignment. */
export function auditGaps({ results: [correct, ...wrong], noted: [plain, ...noted] = [] }: Report) {
  const isFlagged = ({ checks }: Result) =>
    checks.some((check, at) => hasFailed(check) && plain?.checks[at]?.status === "passed");
  return {
    unnoted: noted.filter((result) => !isFlagged(result)),
    failingCorrect: correct && !hasFullMarks(correct) ? correct : undefined,
    uncaught: wrong.filter(hasFullMarks),
  };
}
