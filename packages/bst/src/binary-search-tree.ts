import { type Compare, leftmost, Node, rightmost, type TreeNode } from "./node.ts";

/**
 * An ordered set, kept in a binary search tree that is never rebalanced.
 *
 * The invariant: every value in a node's left subtree is smaller than the node's own value, and
 * every value in its right subtree is larger.
 *
 * An operation follows one path down from the root, so it costs as much as the tree is high: about
 * log n for values that arrive in random order, but n for sorted ones. That is why the code loops
 * where a textbook might recurse: a path of n nodes would overflow the call stack.
 */
export class BinarySearchTree<T> implements Iterable<T> {
  readonly #compare: Compare<T>;
  #root: Node<T> | null = null;
  #size = 0;

  constructor(compare: Compare<T>, values: Iterable<T> = []) {
    this.#compare = compare;
    for (const value of values) this.insert(value);
  }

  get size(): number {
    return this.#size;
  }

  /** The tree's shape. It is valid until the next insert or delete. */
  get root(): TreeNode<T> | null {
    return this.#root;
  }

  /** The stored value that equals `value`. */
  find(value: T): T | undefined {
    return this.#findNode(value)?.value;
  }

  min(): T | undefined {
    return this.#root === null ? undefined : leftmost(this.#root).value;
  }

  max(): T | undefined {
    return this.#root === null ? undefined : rightmost(this.#root).value;
  }

  /** The smallest stored value that is larger than `value`, which need not be in the tree. */
  successor(value: T): T | undefined {
    const compare = this.#compare;
    let best: Node<T> | null = null;
    let node = this.#root;
    while (node !== null) {
      if (compare(value, node.value) < 0) {
        best = node; // Large enough, but a closer one may lie to its left.
        node = node.left;
      } else {
        node = node.right;
      }
    }
    return best?.value;
  }

  /** The largest stored value that is smaller than `value`, which need not be in the tree. */
  predecessor(value: T): T | undefined {
    const compare = this.#compare;
    let best: Node<T> | null = null;
    let node = this.#root;
    while (node !== null) {
      if (compare(value, node.value) > 0) {
        best = node; // Small enough, but a closer one may lie to its right.
        node = node.right;
      } else {
        node = node.left;
      }
    }
    return best?.value;
  }

  /** Adds a leaf where the search for `value` ends. False if an equal value was there already. */
  insert(value: T): boolean {
    const compare = this.#compare;
    let parent: Node<T> | null = null;
    let order = 0;
    for (let node = this.#root; node !== null; node = order < 0 ? node.left : node.right) {
      order = compare(value, node.value);
      if (order === 0) return false;
      parent = node;
    }

    const leaf = new Node(value, parent);
    if (parent === null) this.#root = leaf;
    else if (order < 0) parent.left = leaf;
    else parent.right = leaf;
    this.#size++;
    this.rebalance(parent, order < 0, true);
    return true;
  }

  /** Removes `value`. False if it was not there. */
  delete(value: T): boolean {
    const node = this.#findNode(value);
    if (node === null) return false;

    if (node.left === null && node.right === null) {
      // Case 1, a leaf: cut it off.
      this.#remove(node, null);
    } else if (node.left === null || node.right === null) {
      // Case 2, one child: the child takes its place.
      this.#remove(node, node.left ?? node.right);
    } else {
      // Case 3, two children: the successor's value moves up. The successor has no left child,
      // so removing its old node is case 1 or 2.
      const successor = leftmost(node.right);
      node.value = successor.value;
      this.#remove(successor, successor.right);
    }
    return true;
  }

  /** The values in ascending order: an in-order traversal, with a stack in place of recursion. */
  *[Symbol.iterator](): IterableIterator<T> {
    const waiting: Node<T>[] = [];
    let node = this.#root;
    while (true) {
      for (; node !== null; node = node.left) waiting.push(node);
      const next = waiting.pop();
      if (next === undefined) return;
      yield next.value;
      node = next.right;
    }
  }

  /**
   * Called when one subtree of `_node` has become a level higher or lower. It does nothing here, and
   * AvlTree overrides it to restore the balance.
   * @internal
   */
  protected rebalance(_node: Node<T> | null, _onLeft: boolean, _grew: boolean): void {}

  #findNode(value: T): Node<T> | null {
    const compare = this.#compare;
    let node = this.#root;
    while (node !== null) {
      const order = compare(value, node.value);
      if (order === 0) return node;
      node = order < 0 ? node.left : node.right;
    }
    return null;
  }

  #remove(node: Node<T>, onlyChild: Node<T> | null): void {
    const wasLeft = node.parent?.left === node;
    this.replace(node, onlyChild);
    this.#size--;
    this.rebalance(node.parent, wasLeft, false);
  }

  /**
   * Puts `subtree` in the place of `node`, as the child of its parent or as the root.
   * @internal
   */
  protected replace(node: Node<T>, subtree: Node<T> | null): void {
    const { parent } = node;
    if (parent === null) this.#root = subtree;
    else if (parent.left === node) parent.left = subtree;
    else parent.right = subtree;
    if (subtree !== null) subtree.parent = parent;
  }
}
