import { BinarySearchTree } from "./binary-search-tree.ts";
import type { Node } from "./node.ts";

/**
 * A binary search tree that stays balanced, so every operation costs log n in any order of values.
 *
 * The added invariant: at every node, the heights of the two subtrees differ by at most one.
 *
 * It searches, inserts and deletes just as a BinarySearchTree does, and then repairs the balance.
 */
export class AvlTree<T> extends BinarySearchTree<T> {
  /**
   * Walks up from the change, for as long as the subtrees on the way change their height.
   * @internal
   */
  protected override rebalance(node: Node<T> | null, onLeft: boolean, grew: boolean): void {
    while (node !== null) {
      node.balance += onLeft === grew ? -1 : 1;

      if (node.balance > 1) {
        // The right subtree is too high. If its own left side is the higher one, two rotations are needed.
        const right = node.right as Node<T>;
        if (right.balance < 0) this.rotateRight(right);
        node = this.rotateLeft(node);
      } else if (node.balance < -1) {
        // The mirror image.
        const left = node.left as Node<T>;
        if (left.balance > 0) this.rotateLeft(left);
        node = this.rotateRight(node);
      }

      // Stop if this subtree's height has not changed. That is so if an insert made its two sides equally
      // high, or if a delete left them unequal.
      const isEven = node.balance === 0;
      if (grew ? isEven : !isEven) return;
      onLeft = node.parent?.left === node;
      node = node.parent;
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
    // node's right side loses one level for risen, and also the levels by which c is higher than b.
    node.balance -= 1 + Math.max(risen.balance, 0);
    // risen's left side gains one level for node, and also the levels by which a is higher than b.
    risen.balance -= 1 + Math.max(-node.balance, 0);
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
    node.balance += 1 + Math.max(-risen.balance, 0);
    risen.balance += 1 + Math.max(node.balance, 0);
    return risen;
  }
}
