// Walks the trees that the parsers give.

import type { SyntaxNode } from "@lezer/common";

export function childrenOf(node: SyntaxNode | null): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The nodes below `node` whose names match, in the order of the text. */
export function descendantsOf(node: SyntaxNode, name: RegExp): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  node.cursor().iterate((inner) => void (name.test(inner.name) && found.push(inner.node)));
  return found;
}
