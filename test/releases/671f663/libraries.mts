// Uses every export of both libraries, and every public member of their classes.
import { AvlTree, BinarySearchTree, type Compare, type TreeNode } from "@goldleaf/bst";
import {
  type Category,
  categories,
  emptyTree,
  FormatError,
  isGuess,
  type Player,
  parseTree,
  playRound,
  type QuestionNode,
  type QuestionTree,
  type RoundResult,
  type SavedTree,
  serializeTree,
} from "@goldleaf/question-tree";

const show = (name: string, ...values: unknown[]) => console.log(name, JSON.stringify(values));

const compare: Compare<number> = (a, b) => a - b;
for (const set of [new BinarySearchTree(compare, [1, 2]), new AvlTree(compare, [1, 2])]) {
  show("insert", set.insert(3), set.insert(3));
  const root: TreeNode<number> | null = set.root;
  show("root", root?.value, root?.left?.value, root?.right?.value);
  show("find", set.find(2), set.find(9));
  show("min, max", set.min(), set.max());
  show("predecessor, successor", set.predecessor(2), set.successor(2));
  show("delete", set.delete(2), set.delete(2));
  show("size, values", set.size, [...set]);
}

const tree: QuestionTree = emptyTree();
const category: Category = "animal";
const player: Player = {
  answer: () => true,
  nameThing: () => "a cow",
  distinguish: (thing, wrongGuess) => `Is ${thing} unlike "${wrongGuess}"?`,
};
const first: RoundResult = await playRound(tree, category, player);
show("categories", categories);
show("playRound", first, await playRound(tree, category, player));
show("serializeTree", serializeTree(tree), serializeTree(tree, "\t"));
const saved: SavedTree = parseTree(serializeTree(tree, "\t"));
const node: QuestionNode | null = saved.tree.animal;
show("parseTree", saved.indent, node?.text, node?.yes, node?.no);
show("isGuess", node && isGuess(node));
try {
  parseTree("nonsense\n");
} catch (error) {
  if (error instanceof FormatError) show("FormatError", error.name, error.line);
}
