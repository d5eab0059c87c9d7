// A rule is something that all the cases have in common, and that a form cannot express.
import type { Edits } from "../edit.ts";
import { type Field, type Form, type List, listsIn, partsOf, sizeIdsIn } from "../form.ts";
import type { Hints } from "../hints.ts";
import type { Node, Reading } from "../read.ts";

export interface Rule {
  /** `name` gives the letter by which the description of the form labels a part. */
  describe(name: (form: Form) => string): string;
  holds(reading: Reading): boolean;
  /** Whether the rule would hold if ties and repeats were allowed. */
  holdsButForTies?(reading: Reading): boolean;
  /** Edits a reading so that the rule holds. It is needed for rules that random inputs seldom keep. */
  repair?(reading: Reading): Edits;
  /**
   * Whether an input that breaks the rule is unreadable. Such a rule is kept even in the inputs that
   * staff are asked about.
   */
  isLayout?: boolean;
  /**
   * Present if the rule only records how long the cases happen to be. It returns the length of a
   * reading's longest line.
   */
  lengthIn?(reading: Reading): number;
  /** Present if it limits one number by an earlier one. */
  order?: Order;
}

export interface Order {
  earlier: Field;
  later: Field;
  /** The signs that `later - earlier` may have. */
  signs: number[];
}

/** Finds the rules of one kind that hold in all these readings of the cases. */
export type RuleFinder = (study: Study) => Rule[];

export interface Study {
  form: Form;
  readings: Reading[];
  hints: Hints;
  /** The rules of the finders that came before. */
  rules: Rule[];
}

/**
 * Finds the count that limits a field, if there is one. Such a field names a graph's nodes, or
 * positions in a list.
 */
export const countAbove = (field: Field, { form, rules }: Study): Field | undefined =>
  rules.find(({ order }) => order?.later === field && sizeOrTotal(order.earlier, form))?.order
    ?.earlier;

/** In "5 4", the first number may be the number of nodes, although only the second counts lines. */
export const sizeOrTotal = (field: Field, form: Form): boolean =>
  sizeIdsIn(form).has(field.id) || (ownFields(form).includes(field) && field.range?.step === 1);

export const occurrences = ({ lists }: Reading, form: List): Node<List>[] =>
  lists.filter((list) => list.form === form);

/** Calls `find` with each list of the form, and all its occurrences in the cases. */
export const forEachList =
  (find: (list: List, seen: Node<List>[], study: Study) => Rule[]): RuleFinder =>
  (study) =>
    listsIn(study.form).flatMap((list) =>
      find(
        list,
        study.readings.flatMap((reading) => occurrences(reading, list)),
        study,
      ),
    );

/** The fields that occur exactly once in each occurrence of the form. */
export function ownFields(form: Form): Field[] {
  if (form.is === "field") return [form];
  return form.is === "sequence" ? partsOf(form).flatMap(ownFields) : [];
}
