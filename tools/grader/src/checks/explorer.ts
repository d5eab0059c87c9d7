// The interface that varied inputs and varied calls share, through which they are tried on a class.

import type { News } from "@goldleaf/inputs";
import type { Program } from "#build";
import type { CheckResult, Question, VariedCase } from "#model";

export interface Candidate<Varied extends VariedCase = VariedCase> {
  varied: Varied;
  /** The features of this case that no given case has. */
  news: News[];
  /** Whether the case keeps to the learned rules, and the group's own check tries it. */
  isInCheck?: boolean;
}

/** How one program fails a case. */
export interface Miss {
  /** The result that the student would be shown as a note. */
  result: CheckResult;
  /** What the program printed or returned, or how it ended. */
  answer: string;
}

export interface Explorer<Varied extends VariedCase = VariedCase> {
  /** The texts of each given case, and the names of the functions that they call. */
  given: { cases: { input: string; answer: string }[]; functions: string[] };
  /** Every case that is worth trying, starting with those most like the given cases. */
  candidates(): Promise<Candidate<Varied>[]>;
  /**
   * Rebuilds the case of an earlier question with the current solution. Returns undefined if it has
   * become a given case, or cannot be made.
   */
  caseOf(question: Question): Promise<Varied | undefined>;
  /** Quickly finds the cases on which the program seems to differ from the solution. */
  failedBy(program: Program, cases: Varied[]): Promise<Varied[]>;
  /** Confirms a failure on one case. The program must fail it twice under the real limits. */
  missOf(program: Program, varied: Varied): Promise<Miss | undefined>;
  /** Whether the solution always gives the same answer to this case, without undefined behavior. */
  isSound(varied: Varied): Promise<boolean>;
  /** Shrinks a case as long as it `stillFails`, and becomes no less like the given cases. */
  smallest(
    candidate: Candidate<Varied>,
    stillFails: (smaller: Varied) => Promise<boolean>,
  ): Promise<Candidate<Varied>>;
  /** The parts of a case that are stored with its question. */
  describe(varied: Varied): { solution: string; script?: string };
}
