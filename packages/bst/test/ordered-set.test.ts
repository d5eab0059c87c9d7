import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AvlTree, BinarySearchTree } from "../src/index.ts";

const ascending = (a, b) => a - b;

describe.each([BinarySearchTree, AvlTree].map((Tree) => [Tree.name, Tree]))("%s", (_, Tree) => {
  const sample = () => new Tree(ascending, [50, 30, 70, 20, 40, 60, 80]);

  test("an empty tree has no values and no ends", () => {
    const tree = new Tree(ascending);
    expect([tree.size, [...tree], tree.delete(1)]).toEqual([0, [], false]);
    const answers = [tree.min(), tree.max(), tree.find(1), tree.successor(1), tree.predecessor(1)];
    expect(answers).toEqual(Array(5).fill(undefined));
  });

  test("find returns the stored value, and insert keeps the first of two equal ones", () => {
    const first = { key: 1 };
    const tree = new Tree((a, b) => a.key - b.key);
    expect([tree.insert(first), tree.insert({ key: 1 }), tree.size]).toEqual([true, false, 1]);
    expect(tree.find({ key: 1 })).toBe(first);
    expect(tree.find({ key: 2 })).toBeUndefined();
  });

  test.each([
    ["a value with both neighbours below it", 50, 40, 60],
    ["a leaf whose neighbours are its ancestors", 40, 30, 50],
    ["a value that is not in the tree", 55, 50, 60],
    ["the minimum", 20, undefined, 30],
    ["the maximum", 80, 70, undefined],
  ])("predecessor and successor of %s", (_, value, before, after) => {
    expect([sample().predecessor(value), sample().successor(value)]).toEqual([before, after]);
  });

  test("takes any iterable, and falsy values", () => {
    const tree = new Tree(ascending, new Set([1, 0, -1]).values());
    expect([tree.find(0), tree.successor(-1), [...tree]]).toEqual([0, 0, [-1, 0, 1]]);
  });

  test("survives 20,000 sorted values", () => {
    const values = Array.from({ length: 20_000 }, (_, i) => -i);
    const tree = new Tree(ascending, values);
    expect([...tree]).toEqual(values.toReversed());
    expect([tree.delete(-19_999), tree.min(), tree.successor(-19_999)]).toEqual([
      true,
      -19_998,
      -19_998,
    ]);
  });

  test("behaves like a sorted array under any inserts and deletes", () => {
    const key = fc.integer({ min: -20, max: 20 });
    const steps = fc.array(fc.tuple(fc.boolean(), key, key), { maxLength: 150, size: "max" });
    const property = fc.property(steps, (steps) => {
      const tree = new Tree(ascending);
      let array = [];
      for (const [inserts, value, probe] of steps) {
        const held = array.includes(value);
        expect(inserts ? tree.insert(value) : tree.delete(value)).toBe(inserts !== held);
        array = array.filter((other) => other !== value);
        if (inserts) array = [...array, value].sort(ascending);

        const ends = [array.length, array[0], array.at(-1)];
        expect([tree.size, tree.min(), tree.max(), ...tree]).toEqual([...ends, ...array]);
        expect(tree.find(probe)).toBe(array.find((other) => other === probe));
        expect(tree.successor(probe)).toBe(array.find((other) => other > probe));
        expect(tree.predecessor(probe)).toBe(array.findLast((other) => other < probe));
      }
    });
    fc.assert(property, { seed: 24, numRuns: 100 });
  });
});
