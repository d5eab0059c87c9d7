import type { Report, Result } from "./report.ts";
import { highestScore } from "./report.ts";
import { hasFailed } from "./verdict.ts";

/** The folder in an assignment that holds the correct example. The wrong examples lie beside it. */
export const correctExample = "examples/correct";

const earnsAll = (result: Result) => result.score === highestScore(result);

/** What an audit shows to be wrong with the assignment. */
export function auditGaps({ results: [correct, ...wrong], noted: [plain, ...noted] = [] }: Report) {
  const isFlagged = ({ checks }: Result) =>
    checks.some((check, at) => hasFailed(check) && plain?.checks[at]?.status === "passed");
  return {
    unnoted: noted.filter((result) => !isFlagged(result)),
    failingCorrect: correct && !earnsAll(correct) ? correct : undefined,
    uncaught: wrong.filter(earnsAll),
  };
}
