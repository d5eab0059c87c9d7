import type { QuestionNode } from "@goldleaf/question-tree";

/** The nodes of a subtree in the order of the saved file. No tree is too deep for it. */
export function nodesOf(root: QuestionNode | null): QuestionNode[] {
  const nodes: QuestionNode[] = [];
  const stack = [root];
  for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
    if (node === null) continue;
    nodes.push(node);
    stack.push(node.no, node.yes);
  }
  return nodes;
}

export const guessText = (thing: string): string => `Is it ${thing}?`;
