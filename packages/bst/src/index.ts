export { AvlTree } from "./avl-tree.ts";
export { BinarySearchTree } from "./binary-search-tree.ts";
export type { Compare, TreeNode } from "./node.ts";
