import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { BinarySearchTree } from "@goldleaf/bst";
import { expect, test } from "vitest";
import { runInProcess } from "../../../test/game-in-process.ts";
import { folder, read } from "../../../test/support.ts";
import { compareCards } from "../src/card.ts";
import { dealAll } from "../src/deal/deals.ts";
import { play } from "../src/game.ts";

const treeOf = (cards) => new BinarySearchTree(compareCards, cards);
const seeds = Array.from({ length: 20 }, (_, seed) => `${seed}`);

test("a seed gives the same files in every release", async () => {
  const cwd = folder();
  await runInProcess("game", ["deal", "--seed", "pinned", "--out", "d"], { cwd });
  const names = readdirSync(join(cwd, "d")).sort();
  const text = names.map(
    (name) => name + read(cwd, "d", name, "alice.txt") + read(cwd, "d", name, "bob.txt"),
  );
  expect(names).toHaveLength(200);
  expect(createHash("sha256").update(text.join()).digest("hex").slice(0, 16)).toBe(
    "26b7ac78f7e47dc7",
  );
});

test("deal never writes into a folder that holds something", async () => {
  const cwd = folder({ "d/mine": "" });
  const { exitCode } = await runInProcess("game", ["deal", "--seed", "1", "--out", "d"], { cwd });
  expect([exitCode, readdirSync(join(cwd, "d"))]).toEqual([1, ["mine"]]);
});

test.each([1, 50, 200, 300])("%i deals are valid, not empty, and smallest first", (count) => {
  const deals = dealAll("x", count);
  const sizes = deals.map(({ alice, bob }) => alice.length + bob.length);
  expect([deals.length, sizes]).toEqual([count, sizes.toSorted((a, b) => a - b)]);
  for (const hand of deals.flatMap(({ alice, bob }) => [alice, bob])) {
    expect(new Set(hand.filter((card) => card >= 0 && card < 52)).size).toBe(
      hand.length || Number.NaN,
    );
  }
});

test("every way to share up to four cards is dealt", () => {
  const wayOf = ({ alice, bob }) =>
    [...treeOf([...alice, ...bob])]
      .map((card) => alice.includes(card) + 2 * bob.includes(card))
      .join("");
  const ways = new Set(
    dealAll("x", 200)
      .map(wayOf)
      .filter((way) => way.length <= 4),
  );
  expect(ways.size).toBe(1 + 7 + 25 + 79);
});

/** How deleting `card` goes for a student who moves up the nearest card on `side`. */
function kindOfDelete(tree, card, [side, other]) {
  let [node, depth, turn] = [tree.root, 0, ""];
  for (; node.value !== card; depth++) {
    turn = card < node.value ? "left" : "right";
    node = node[turn];
  }
  const place = depth === 0 ? "root" : depth >= 4 ? `deep ${turn}` : undefined;
  if (!node.left || !node.right) return place && `${place} ${!!node.left} ${!!node.right}`;
  let [next, distance] = [node[side], 0];
  for (; next[other]; distance++) next = next[other];
  return place && distance !== 1 && `${place} ${distance > 0 ? "far" : "near"} ${!!next[side]}`;
}

test.each(seeds)(
  "seed %s has all 21 deletes in both hands, for successor and predecessor",
  (seed) => {
    const seen = new Set();
    for (const deal of dealAll(seed, 200)) {
      const hands = [treeOf(deal.alice), treeOf(deal.bob)];
      for (const { card } of play(...hands)) {
        for (const [index, hand] of hands.entries()) {
          for (const sides of [
            ["left", "right"],
            ["right", "left"],
          ]) {
            const kind = kindOfDelete(hand, card, sides);
            if (kind) seen.add(`${index} ${sides} ${kind}`);
          }
        }
      }
    }
    expect(seen.size).toBe(21 * 2 * 2);
  },
);

test("the last-pick deals end where their names say", () => {
  const deals = dealAll("x", 200).filter(({ name }) => name.startsWith("last"));
  expect(deals).toHaveLength(8);
  for (const deal of deals) {
    const [, , picks, , holder, end] = deal.name.split("-");
    const hands = { alice: treeOf(deal.alice), bob: treeOf(deal.bob) };
    const atEnd = Array.from(
      play(hands.alice, hands.bob),
      ({ card }) => card === hands[holder][end === "lowest" ? "min" : "max"](),
    );
    expect([atEnd.length, atEnd.at(-1)]).toEqual([Number(picks), true]);
  }
});
