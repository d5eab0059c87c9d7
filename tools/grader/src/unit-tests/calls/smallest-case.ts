// Shrinks a list of calls, without making it less like the tests' own calls.

import {
  type Attempt,
  type Budget,
  isNoFarther,
  type News,
  type Script,
  shrinkScript,
} from "@goldleaf/inputs";
import type { CallCase, CallCases } from "./call-cases.ts";

const budget: Budget = { attempts: 400, seconds: 4 };
/** How many attempts are sent to one process. */
const batch = 50;

export function smallestCase<T>(
  { script }: CallCase,
  maker: CallCases,
  newsOf: (script: Script) => News[],
  attempt: (smaller: CallCase) => Promise<Attempt<T>>,
): Promise<T | undefined> {
  const news = newsOf(script);
  async function attemptScript(other: Script) {
    const smaller = await maker.caseOf(other, news.length > 0);
    return smaller ? attempt(smaller) : { seconds: 0 };
  }
  return shrinkScript(script, attemptScript, budget, batch, (other) =>
    isNoFarther(newsOf(other), news),
  );
}
