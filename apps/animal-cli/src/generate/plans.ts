import type { TextStyle } from "./texts.ts";

/** Where a tree grows: anywhere, always down one branch, or down each in turn. */
export type Shape = "bushy" | "yes" | "no" | "zigzag";

/** A kind of game. The texts, the categories and the paths of a bushy tree are left to chance. */
export interface Plan {
  name: string;
  shape: Shape;
  texts: TextStyle;
  /** How many categories are played, from 1 to 3. */
  categories: number;
  /** How many things the animalData that is loaded first holds. */
  loaded: number;
  /** How many things the player teaches. */
  taught: number;
  /** How many saves come before the one at the end. */
  earlySaves: number;
}

const usual = { shape: "bushy", texts: "plain", categories: 1, loaded: 0, earlySaves: 0 } as const;

const kinds: (Partial<Plan> & Pick<Plan, "name" | "taught">)[] = [
  { name: "from-scratch", taught: 3 },
  { name: "punctuation-loaded", texts: "punctuated", categories: 2, loaded: 8, taught: 1 },
  { name: "long-texts-taught", texts: "long", taught: 4 },
  { name: "deep-yes-loaded", shape: "yes", loaded: 36, taught: 2 },
  { name: "several-saves", categories: 3, loaded: 3, taught: 6, earlySaves: 4 },
  { name: "deep-no-taught", shape: "no", taught: 24 },
  { name: "long-texts-loaded", texts: "long", categories: 2, loaded: 5, taught: 1 },
  { name: "punctuation-taught", texts: "punctuated", taught: 8 },
  { name: "large-file", categories: 3, loaded: 90, taught: 4 },
  { name: "every-category", categories: 3, taught: 9 },
  { name: "nothing-taught", categories: 2, loaded: 5, taught: 0 },
  { name: "deep-no-loaded", shape: "no", loaded: 36, taught: 2 },
  { name: "deep-yes-taught", shape: "yes", taught: 24 },
  { name: "zigzag", shape: "zigzag", loaded: 12, taught: 6, earlySaves: 1 },
  { name: "one-thing", taught: 1 },
  { name: "one-thing-loaded", loaded: 1, taught: 1 },
  { name: "saves-from-scratch", categories: 2, taught: 4, earlySaves: 3 },
  { name: "two-categories", categories: 2, loaded: 4, taught: 4 },
  { name: "bushy", loaded: 8, taught: 12 },
  { name: "long-game", categories: 3, loaded: 6, taught: 24, earlySaves: 2 },
];

/** The plans are used in turn. The first ten have every style of text, two deep shapes and a large file. */
export const plans: Plan[] = kinds.map((kind) => ({ ...usual, ...kind }));
