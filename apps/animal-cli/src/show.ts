import { printable } from "@goldleaf/cli-io";
import { categories, isGuess, type QuestionNode, type QuestionTree } from "@goldleaf/question-tree";
import { nodesOf } from "./nodes.ts";
import { count } from "./words.ts";

/** `animal show`: the lines of the drawing, and last a count of what the tree knows. */
export function* drawTree(tree: QuestionTree): Generator<string> {
  const things: string[] = [];
  let [allThings, questions] = [0, 0];

  for (const category of categories) {
    const root = tree[category];
    yield root ? category : `${category}: nothing yet`;
    yield* drawNodes(root);
    const nodes = nodesOf(root);
    // Merged games can guess one thing in several places.
    const guesses = new Set(nodes.filter(isGuess).map(({ text }) => text));
    things.push(`${guesses.size} ${category}`);
    allThings += guesses.size;
    questions += nodes.filter((node) => !isGuess(node)).length;
  }
  yield "";
  yield `It knows ${count(allThings, "thing")} (${things.join(", ")}) and ${count(questions, "question")}.`;
}

/** Yields a line for each node, with the node's note if it has one. */
export function* drawNodes(
  root: QuestionNode | null,
  notes?: Map<QuestionNode, string>,
): Generator<string> {
  // A stack of its own, so that no tree is too deep.
  const stack = root ? [{ node: root, margin: "", label: "", isLast: true }] : [];
  for (let top = stack.pop(); top !== undefined; top = stack.pop()) {
    const { node, margin, label, isLast } = top;
    yield `${margin}${isLast ? "└─" : "├─"} ${label}${printable(node.text)}${notes?.get(node) ?? ""}`;
    const branch = (child: QuestionNode | null, label: string, last: boolean) =>
      child &&
      stack.push({ node: child, margin: margin + (isLast ? "   " : "│  "), label, isLast: last });
    branch(node.no, "no: ", true);
    branch(node.yes, "yes: ", false);
  }
}
