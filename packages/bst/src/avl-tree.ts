import { BinarySearchTree } from "./binary-search-tree.ts";
import type { Node } from "./node.ts";

/**
 * A binary search tree that stays balanced, so every operation costs log n in any order of values.
 *
 * The added invariant: at every node, the heights of the two subtrees differ by at most one.
 *
 * It searches, inserts and deletes just as a BinarySearchTree does, and then repairs the heights.
 */
export class AvlTree<T> extends BinarySearchTree<T> {
  /**
   * Only the nodes from `changed` up to the root can be out of balance.
   * @internal
   */
  protected override rebalance(changed: Node<T> | null): void {
    for (let node = changed; node !== null; node = node.parent) {
      const heightBefore = node.height;
      const lean = leanOf(node);
      if (lean > 1) {
        // Too high on the right. If that subtree leans inwards, first turn it outwards.
        const right = node.right as Node<T>;
        if (leanOf(right) < 0) this.rotateRight(right);
        node = this.rotateLeft(node);
      } else if (lean < -1) {
        // The mirror image.
        const left = node.left as Node<T>;
        if (leanOf(left) > 0) this.rotateLeft(left);
        node = this.rotateRight(node);
      } else {
        updateHeight(node);
      }
      // A subtree that is as high as before changes nothing for the nodes above it.
      if (node.height === heightBefore) return;
    }
  }

  /**
   *     node                  risen
   *     /  \                  /   \
   *    a   risen     =>     node   c
   *        /   \            /  \
   *       b     c          a    b
   * @internal
   */
  private rotateLeft(node: Node<T>): Node<T> {
    const risen = node.right as Node<T>;
    this.replace(node, risen);
    node.right = risen.left;
    if (node.right !== null) node.right.parent = node;
    risen.left = node;
    node.parent = risen;
    updateHeight(node);
    updateHeight(risen);
    return risen;
  }

  /**
   * The mirror image of rotateLeft.
   * @internal
   */
  private rotateRight(node: Node<T>): Node<T> {
    const risen = node.left as Node<T>;
    this.replace(node, risen);
    node.left = risen.right;
    if (node.left !== null) node.left.parent = node;
    risen.right = node;
    node.parent = risen;
    updateHeight(node);
    updateHeight(risen);
    return risen;
  }
}

function heightOf<T>(node: Node<T> | null): number {
  return node === null ? 0 : node.height;
}

/** Positive if the right subtree is the higher one. */
function leanOf<T>(node: Node<T>): number {
  return heightOf(node.right) - heightOf(node.left);
}

function updateHeight<T>(node: Node<T>): void {
  node.height = 1 + Math.max(heightOf(node.left), heightOf(node.right));
}
