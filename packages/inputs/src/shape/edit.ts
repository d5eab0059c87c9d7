// Edits a document while keeping its counts equal to the lengths of their lists.
import type { Field } from "./form.ts";
import type { Node, Reading, Tie } from "./read.ts";

/** A new text for a node, or new items for a list. */
export type Edits = Map<Node, string | Node[]>;

export function edited({ root }: Reading, edits: Edits): string {
  const print = (node: Node): string => {
    const edit = edits.get(node) ?? (node.children.length > 0 ? node.children : node.text);
    if (typeof edit === "string") return edit;
    return edit.map(print).join(node.form.is === "list" ? (node.form.separator ?? "") : "");
  };
  return print(root);
}

export const lengthOf = ({ lists: [first] }: Tie): number => first?.children.length ?? 0;

/** Makes the same change to every list of a tie. In a grid, this can remove a column from each row. */
export function withItems(tie: Tie, change: (items: Node[]) => Node[]): Edits {
  const edits: Edits = new Map(tie.lists.map((list) => [list, change(list.children)]));
  const [first] = tie.lists;
  if (tie.count && first) {
    const count = (edits.get(first) as Node[]).length - first.form.size.offset;
    edits.set(tie.count, tie.count.form.range?.write(count) ?? `${count}`);
  }
  return edits;
}

/** The values that can be changed on their own. The count of a list cannot. */
export function freeValues({ values, ties }: Reading): Node<Field>[] {
  const counts = new Set(ties.map(({ count }) => count));
  return values.filter((value) => !counts.has(value));
}
