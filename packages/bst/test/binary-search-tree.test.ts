import { expect, test } from "vitest";
import { BinarySearchTree } from "../src/index.ts";
import { shape } from "./shape.ts";

const treeOf = (values) => new BinarySearchTree((a, b) => a - b, values);

test("insert adds leaves and never rebalances", () => {
  expect(shape(treeOf([1, 2, 4, 3]).root)).toBe("1(. 2(. 4(3 .)))");
});

test.each([
  ["the only node", [5], 5, "."],
  ["a left leaf", [5, 3, 8], 3, "5(. 8)"],
  ["a right leaf", [5, 3, 8], 8, "5(3 .)"],
  ["a root with a left child", [5, 3, 4], 5, "3(. 4)"],
  ["a root with a right child", [5, 8, 7], 5, "8(7 .)"],
  ["an inner node with one child", [5, 2, 4, 3], 2, "5(4(3 .) .)"],
  ["two children, the successor next to it", [5, 3, 8], 5, "8(3 .)"],
  ["two children, the successor next to it with a child", [5, 3, 8, 9], 5, "8(3 9)"],
  ["two children, the successor far down", [5, 3, 9, 8, 6], 5, "6(3 9(8 .))"],
  ["two children, the successor far down with a child", [1, 5, 3, 9, 6, 7], 5, "1(. 6(3 9(7 .)))"],
])("delete: %s", (_, values, value, after) => {
  const tree = treeOf(values);
  expect(tree.delete(value)).toBe(true);
  expect(shape(tree.root)).toBe(after);
  expect(tree.size).toBe(values.length - 1);
});
