// The inputs that `vary` has found in a class, as suggested cases and as questions for staff.

import { distanceOf, isNoNewer, type News } from "@goldleaf/inputs";
import type { Frame } from "./cause.ts";
import type { VariedCase } from "./failure.ts";

export interface SuggestedCase {
  failure: VariedCase;
  /** It was made from hidden cases. */
  hidden: boolean;
  /** A validator has said that its input is legal. */
  isValidated: boolean;
  /** The `args` of a case that names none. */
  usualArgs: string[];
  catches: string[];
}

/** An input that may not be legal, and that these students, who pass every case, fail. */
export interface Question extends SuggestedCase {
  /** What is new about it, in words. */
  why: string;
  /** This member and those below it are absent if an earlier release stored the question. */
  group?: string;
  news?: News[];
  /** The rules that `grade verify` prints allow it. */
  keepsToRules?: boolean;
  /** Set from the second `vary` group on, since two groups may ask about one input. */
  groupNumber?: number;
  /** For calls, the JSON from which a later grading can make them again. */
  script?: string;
  /** What the solution answers, and each different answer of those students. */
  answers?: { solution: string; students: { text: string; submissions: string[] }[] };
}

export type QuestionVerdict = "legal" | "illegal" | "solution-wrong";

export const maxQuestions = 8;

export const nearestFirst = (a: Pick<Question, "news">, b: Pick<Question, "news">): number =>
  distanceOf(a.news ?? []) - distanceOf(b.news ?? []);

/**
 * When staff refuse an input, that also rules out any input that differs from the cases in the same ways
 * and is no nearer to them. So after refusing -1, they are not asked about -2.
 */
export const isRuledOut = (news: News[], refused: News[] = []): boolean =>
  refused.length > 0 && isNoNewer(refused, news) && distanceOf(news) >= distanceOf(refused);

/** Signs that a submission was written for the given cases. */
export interface CaseEvidence {
  /** How many cases or calls were given, and the places at which the code holds the values of some. */
  given: number;
  held: { values: string; at: Frame; isCompared: boolean }[];
  /** The new inputs that are nearest to them, and whether the program differs from the solution on each. */
  tried: { key: string; news: News[]; differs: boolean }[];
}
