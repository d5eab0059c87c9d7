import fc from "fast-check";
import { expect, test } from "vitest";
import { AvlTree } from "../src/index.ts";
import { shape } from "./shape.ts";

const treeOf = (values) => new AvlTree((a, b) => a - b, values);

/** Measured afresh. NaN if any node is out of balance. */
function balancedHeight(node) {
  if (node === null) return 0;
  const [left, right] = [balancedHeight(node.left), balancedHeight(node.right)];
  return Math.abs(left - right) <= 1 ? 1 + Math.max(left, right) : Number.NaN;
}

test.each([[[1, 2, 3]], [[3, 2, 1]], [[1, 3, 2]], [[3, 1, 2]]])(
  "%j is rotated into balance",
  (values) => {
    expect(shape(treeOf(values).root)).toBe("2(1 3)");
  },
);

test("one delete can rotate at two levels", () => {
  const tree = treeOf([8, 5, 11, 3, 7, 10, 12, 2, 4, 6, 9, 1]);
  tree.delete(12);
  expect(shape(tree.root)).toBe("5(3(2(1 .) 4) 8(7(6 .) 10(9 11)))");
});

test("sorted values make a perfect tree", () => {
  expect(balancedHeight(treeOf(Array(1023).keys()).root)).toBe(10);
});

test("every insert and delete leaves every node in balance", () => {
  const keys = fc.array(fc.nat(80), { maxLength: 300, size: "max" });
  const property = fc.property(keys, keys, (toggled, deleted) => {
    const tree = treeOf([]);
    const heights = [
      ...toggled.map((key) => (tree.insert(key) || tree.delete(key)) && balancedHeight(tree.root)),
      ...deleted.map((key) => tree.delete(key) && balancedHeight(tree.root)),
    ];
    expect(heights.some(Number.isNaN)).toBe(false);
  });
  fc.assert(property, { seed: 1962, numRuns: 200 });
});
