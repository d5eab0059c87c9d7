import type { TreeNode } from "@goldleaf/bst";
import type { Card } from "../card.ts";

type Node = TreeNode<Card>;
type Label = (card: Card) => string;

/** Draws the tree with its root at the top if that fits in `width` columns, and otherwise on its side. */
export function drawTree(root: Node | null, label: Label, width: number): string[] {
  if (root === null) return ["(empty)"];
  const upright = drawUpright(root, label);
  if (widthOf(upright) <= width) return upright;
  // A chain of all 52 cards still fits, at one column a level.
  const sideways = [4, 3, 2, 1].map((step) => drawSideways(root, label, step));
  const lines = sideways.find((drawing) => widthOf(drawing) <= width) ?? sideways.at(-1) ?? [];
  return ["(on its side: the root is on the left, and larger cards are higher up)", ...lines];
}

export const widthOf = (lines: string[]): number => Math.max(...lines.map((line) => line.length));

/** Each card gets its own columns, in sorted order. A line runs from it to the middle of each child. */
function drawUpright(root: Node, label: Label): string[] {
  const rows: string[] = [];
  let column = 0;
  (function place(node: Node, depth: number): number {
    const left = node.left && place(node.left, depth + 1);
    const text = label(node.value);
    const start = column;
    column += text.length + 1;
    const right = node.right && place(node.right, depth + 1);

    const leftArm = left === null ? "" : `${"┌".padEnd(start - left - 1, "─")} `;
    const rightArm = right === null ? "" : ` ${"┐".padStart(right - start - text.length, "─")}`;
    rows[depth] = (rows[depth] ?? "").padEnd(left ?? start) + leftArm + text + rightArm;
    return start + (text.length >> 1);
  })(root, 0);
  return rows;
}

function drawSideways(root: Node, label: Label, step: number): string[] {
  const [bar, blank] = ["│".padEnd(step), " ".repeat(step)];
  const arm = (corner: string) =>
    step > 2 ? `${corner.padEnd(step - 1, "─")} ` : corner.padEnd(step, "─");
  const draw = (node: Node | null, above: string, own: string, below: string): string[] =>
    node === null
      ? []
      : [
          ...draw(node.right, above + blank, above + arm("┌"), above + bar),
          own + label(node.value),
          ...draw(node.left, below + bar, below + arm("└"), below + blank),
        ];
  return draw(root, "", "", "");
}
