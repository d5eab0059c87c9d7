import { printable } from "@goldleaf/cli-io";
import { categories, isGuess, type QuestionNode, type QuestionTree } from "@goldleaf/question-tree";

/** `animal show`: the lines of the drawing, and last a count of what the tree knows. */
export function* drawTree(tree: QuestionTree): Generator<string> {
  const things: string[] = [];
  let [allThings, questions] = [0, 0];

  for (const category of categories) {
    const root = tree[category];
    yield root ? category : `${category}: nothing yet`;
    // Merged games can guess one thing in several places.
    const guesses = new Set<string>();
    // A stack of its own, so that no tree is too deep.
    const stack = root ? [{ node: root, margin: "", label: "", isLast: true }] : [];
    for (let top = stack.pop(); top !== undefined; top = stack.pop()) {
      const { node, margin, label, isLast } = top;
      yield `${margin}${isLast ? "└─" : "├─"} ${label}${printable(node.text)}`;
      if (isGuess(node)) guesses.add(node.text);
      else questions++;
      const branch = (child: QuestionNode | null, label: string, last: boolean) =>
        child &&
        stack.push({ node: child, margin: margin + (isLast ? "   " : "│  "), label, isLast: last });
      branch(node.no, "no: ", true);
      branch(node.yes, "yes: ", false);
    }
    things.push(`${guesses.size} ${category}`);
    allThings += guesses.size;
  }
  yield "";
  yield `It knows ${count(allThings, "thing")} (${things.join(", ")}) and ${count(questions, "question")}.`;
}

const count = (n: number, noun: string) => `${n} ${noun}${n === 1 ? "" : "s"}`;
