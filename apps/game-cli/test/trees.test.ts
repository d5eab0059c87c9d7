import { BinarySearchTree } from "@goldleaf/bst";
import { expect, test } from "vitest";
import { runInProcess } from "../../../test/game-in-process.ts";
import { folder } from "../../../test/support.ts";
import { compareCards, formatCard } from "../src/card.ts";
import { dealAll } from "../src/deal/deals.ts";
import { transcript } from "../src/game.ts";
import { explain } from "../src/trees/explain.ts";

const handsOf = ({ alice, bob }) =>
  [alice, bob].map((cards) => new BinarySearchTree(compareCards, cards));

test("draws both trees before a pick, and names each delete", async () => {
  const cwd = folder({ a: "c 5\nc 2\nc 9\n", b: "c 5\nd 4\n" });
  const { stdout } = await runInProcess("game", ["--trees", "a", "b"], { cwd });
  expect(stdout.split("\n").slice(0, 7)).toEqual([
    "  Alice's tree     Bob's tree",
    "   ┌─ [c 5] ─┐     [c 5] ─┐",
    "  c 2       c 9          d 4",
    "",
    "Alice picked matching card c 5",
    "  Alice: c 5, the root, has two children: its successor, c 9, moves up.",
    "  Bob: c 5, the root, has one child: d 4 moves up.",
  ]);
});

test("every deal fits 80 columns, and says what the plain game says", () => {
  const spoken = (text) => text.split("\n").filter((line) => /^\S/.test(line));
  for (const deal of dealAll("x", 200)) {
    const text = explain(...handsOf(deal));
    expect(Math.max(...text.split("\n").map((line) => line.length))).toBeLessThanOrEqual(80);
    expect(spoken(text)).toEqual(spoken(transcript(...handsOf(deal))));
  }
});

test("the transcript is what the rules give on a sorted list", () => {
  for (const deal of dealAll("y", 200)) {
    const [alice, bob] = [deal.alice, deal.bob].map((cards) =>
      cards.toSorted(compareCards).map(formatCard),
    );
    const shared = alice.filter((card) => bob.includes(card));
    const picks = shared.map((_, i) =>
      i % 2
        ? `Bob picked matching card ${shared.at(-(i + 1) / 2)}`
        : `Alice picked matching card ${shared[i / 2]}`,
    );
    const left = (hand) => hand.filter((card) => !shared.includes(card));
    const lines = [
      ...picks,
      "",
      "Alice's cards:",
      ...left(alice),
      "",
      "Bob's cards:",
      ...left(bob),
      "",
    ];
    expect(transcript(...handsOf(deal))).toBe(lines.join("\n"));
  }
});
