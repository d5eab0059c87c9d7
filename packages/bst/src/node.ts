/** Negative if `a` comes before `b`, positive if it comes after, and zero if they are equal. */
export type Compare<T> = (a: T, b: T) => number;

/** A read-only view of a node, for code that draws or measures a tree. */
export interface TreeNode<T> {
  readonly value: T;
  readonly left: TreeNode<T> | null;
  readonly right: TreeNode<T> | null;
}

export class Node<T> implements TreeNode<T> {
  value: T;
  left: Node<T> | null = null;
  right: Node<T> | null = null;
  parent: Node<T> | null;
  /** The height of the right subtree less that of the left. Only an AvlTree keeps it up to date. */
  balance = 0;

  constructor(value: T, parent: Node<T> | null) {
    this.value = value;
    this.parent = parent;
  }
}

/** The node with the smallest value in a subtree. */
export function leftmost<T>(node: Node<T>): Node<T> {
  while (node.left !== null) node = node.left;
  return node;
}

/** The node with the largest value in a subtree. */
export function rightmost<T>(node: Node<T>): Node<T> {
  while (node.right !== null) node = node.right;
  return node;
}
