// Shrinks a failing input: first its lists and lines, then its numbers and words.

import { dropLines, dropLinesTogether } from "./drop-lines.ts";
import type { Input } from "./input.ts";
import { type Attempt, type Budget, Search } from "./search.ts";
import type { Shape } from "./shape/shape.ts";
import { dropItems, simplifyValues } from "./simplify.ts";

export interface Guide {
  /** Without a shape, shrinking only drops lines. */
  shape?: Shape;
  /**
   * Whether smaller inputs must keep the shape's rules. It is set when nothing else would reject an
   * input that breaks them.
   */
  keepsRules?: boolean;
  /** A validator judges every input, so values may go beyond the rules. */
  hasValidator?: boolean;
  /** Only an input that passes this is tried. */
  allows?(input: Input): boolean;
  /** Proposes the inputs to try in place of a failing one. If it is given, no other inputs are tried. */
  propose?(input: Input): Promise<Input[]>;
}

/** Returns the failure of the smallest input found, if any is smaller than `input`. */
export async function shrink<T>(
  input: Input,
  attempt: (input: Input) => Promise<Attempt<T>>,
  budget: Budget,
  workers: number,
  { shape, keepsRules = false, hasValidator = false, allows = () => true, propose }: Guide = {},
): Promise<Pick<Search<T>, "smallest" | "stoppedEarly" | "tried">> {
  const isLegal = (candidate: Input) =>
    allows(candidate) && (!keepsRules || (shape?.accepts(shape.readInput(candidate)) ?? false));
  const search = new Search(input, attempt, { budget, workers, isLegal });
  for (let before: Input | undefined; search.input !== before && !search.stoppedEarly; ) {
    before = search.input;
    if (propose) {
      await search.takeFirst(await propose(before));
      continue;
    }
    if (shape) await dropItems(search, shape);
    await dropLines(search);
    if (shape) await simplifyValues(search, shape, hasValidator);
    if (search.input === before) await dropLinesTogether(search);
  }
  return { smallest: search.smallest, stoppedEarly: search.stoppedEarly, tried: search.tried };
}
