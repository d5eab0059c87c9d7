// What a class is asked about its varied inputs or calls, for both alike.

import type { News } from "@goldleaf/inputs";
import type { Program } from "#build";
import type { CheckResult, Question, VariedCase } from "#model";

export interface Candidate<Varied extends VariedCase = VariedCase> {
  varied: Varied;
  /** What it has that no given case has. */
  news: News[];
  /** It keeps to the rules, and is one of those that the group's own check tries. */
  isInCheck?: boolean;
}

/** How one program fails a case. */
export interface Miss {
  /** The note that its student would get. */
  result: CheckResult;
  /** What it printed or returned, or how it ended. */
  answer: string;
}

export interface Explorer<Varied extends VariedCase = VariedCase> {
  /** The texts of each given case, and the names of the functions that they call. */
  given: { cases: { input: string; answer: string }[]; functions: string[] };
  /** All that is worth trying, the nearest first. */
  candidates(): Promise<Candidate<Varied>[]>;
  /** The case of an earlier question, with today's solution. Undefined if it is now a given case, or cannot be made. */
  caseOf(question: Question): Promise<Varied | undefined>;
  /** A quick look: those of the cases on which the program seems to differ from the solution. */
  failedBy(program: Program, cases: Varied[]): Promise<Varied[]>;
  /** A careful look at one case, which the program must fail twice under the real limits. */
  missOf(program: Program, varied: Varied): Promise<Miss | undefined>;
  /** Whether the solution always gives this answer, and does nothing undefined for it. */
  isSound(varied: Varied): Promise<boolean>;
  /** The smallest case found that `stillFails`, and that is no farther from the given ones. */
  smallest(
    candidate: Candidate<Varied>,
    stillFails: (smaller: Varied) => Promise<boolean>,
  ): Promise<Candidate<Varied>>;
  /** What a question stores of it. */
  describe(varied: Varied): { solution: string; script?: string };
}
