import { type Card, formatCard } from "../card.ts";
import { formatEnd, formatPick, play } from "../game.ts";
import type { Hand } from "../hand.ts";
import { drawTree, widthOf } from "./draw.ts";

const columns = 80;
const margin = "  ";
const gap = 4;

/** `game --trees`: the game's own lines, with the trees and each delete indented between them. */
export function explain(alice: Hand, bob: Hand): string {
  const indented = (lines: string[]) =>
    lines.map((line) => `${(margin + line).trimEnd()}\n`).join("");
  let text = "";
  for (const pick of play(alice, bob)) {
    const deletes = [
      `Alice: ${describeDelete(alice, pick.card)}`,
      `Bob: ${describeDelete(bob, pick.card)}`,
    ];
    text += `${indented(drawBoth(alice, bob, pick.card))}\n${formatPick(pick)}${indented(deletes)}\n`;
  }
  return (
    text +
    indented([...drawBoth(alice, bob), "", "No card is in both hands."]) +
    formatEnd(alice, bob)
  );
}

/** Side by side where they fit. The card about to be picked is in brackets. */
function drawBoth(alice: Hand, bob: Hand, picked?: Card): string[] {
  const width = columns - margin.length;
  const label = (card: Card) => (card === picked ? `[${formatCard(card)}]` : formatCard(card));
  const left = ["Alice's tree", ...drawTree(alice.root, label, width)];
  const right = ["Bob's tree", ...drawTree(bob.root, label, width)];
  const offset = widthOf(left) + gap;
  if (offset + widthOf(right) > width) return [...left, "", ...right];
  const height = Math.max(left.length, right.length);
  return Array.from(
    { length: height },
    (_, i) => (left[i] ?? "").padEnd(offset) + (right[i] ?? ""),
  );
}

function describeDelete(hand: Hand, card: Card): string {
  let node = hand.root;
  while (node !== null && node.value !== card) node = card < node.value ? node.left : node.right;
  const isRoot = node === hand.root;
  const subject = `${formatCard(card)}${isRoot ? ", the root," : ""}`;
  const child = node?.left ?? node?.right;

  if (!child) return `${subject} is a leaf.${isRoot ? " The tree is now empty." : ""}`;
  if (!node?.left || !node.right)
    return `${subject} has one child: ${formatCard(child.value)} moves up.`;
  return `${subject} has two children: its successor, ${formatCard(hand.successor(card) as Card)}, moves up.`;
}
