/**
 * The invariant: a node is either
 *   - a question, which has both children, or
 *   - a guess, which has no "yes" child, because a right guess ends the round.
 * A guess may have a "no" child: what to try next. Playing never makes one, but some saved games
 * hold such chains.
 */
export interface QuestionNode {
  text: string;
  yes: QuestionNode | null;
  no: QuestionNode | null;
}

/** In the order of the menu and of the saved file. */
export const categories = ["animal", "vegetable", "mineral"] as const;

export type Category = (typeof categories)[number];

/** Each category has a root, which is null until the first thing of that category is learnt. */
export type QuestionTree = Record<Category, QuestionNode | null>;

export function emptyTree(): QuestionTree {
  return { animal: null, vegetable: null, mineral: null };
}

export function isGuess(node: QuestionNode): boolean {
  return node.yes === null;
}
