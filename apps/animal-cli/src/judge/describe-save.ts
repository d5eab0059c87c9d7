// Describes a wrong line of a saved file by its place in the tree: which node, on which branch.
import { categories, FormatError, parseTree, type QuestionNode } from "@goldleaf/question-tree";
import { nodesOf } from "../nodes.ts";
import { count, quote } from "../words.ts";

/** What one line of the file stands for. */
export interface Place {
  category: string;
  node: QuestionNode | null;
  /** A root has no parent. */
  parent?: { node: QuestionNode; branch: "yes" | "no" };
}

/** The place of each line of a golden. A damaged golden has none. */
export function placesOf(golden: string): Place[] {
  try {
    const { tree } = parseTree(golden);
    const stack: Place[] = categories.map((category) => ({ category, node: tree[category] }));
    const places: Place[] = [];
    stack.reverse();
    for (let place = stack.pop(); place !== undefined; place = stack.pop()) {
      const { category, node } = place;
      places.push(place);
      if (node === null) continue;
      for (const branch of ["no", "yes"] as const) {
        stack.push({ category, node: node[branch], parent: { node, branch } });
      }
    }
    return places;
  } catch (error) {
    if (error instanceof FormatError) return [];
    throw error;
  }
}

/** `wanted` is the place's line in the golden, and `got` is the student's. */
export function describeNodeMistake(place: Place, wanted: string, got: string | undefined): string {
  const { category, node, parent } = place;
  const tree = `In the ${category} tree,`;
  const where = `${tree} ${parent ? `the "${parent.branch}" branch of ${quote(parent.node.text)}` : "the root"}`;
  if (got === undefined) return `${where} is missing: the file ends before it.`;

  const [wantedIndent, gotIndent] = [indentOf(wanted), indentOf(got)];
  const body = got.trim();
  const holds = (other: QuestionNode | null) => other !== null && body === `T: ${other.text}`;
  if (body === "") return `${where} should come next, and not a blank line.`;
  if (body === wanted.trim()) {
    if (gotIndent === wantedIndent) return `${where} is right, but ${lineEndMistake(wanted, got)}.`;
    const yours = /[^ ]/.test(gotIndent) ? "other white space" : `${gotIndent.length}`;
    return `${where} should be indented by ${count(wantedIndent.length, "space")}, not ${yours}.`;
  }
  if (!/^(T: \S|N:$)/.test(body)) return `${where} is neither "T: " with a text nor "N:" alone.`;
  if (node === null) return `${where} is empty, and its "N:" line is missing.`;
  if (body === "N:") {
    return `${where} is lost: it should hold ${count(nodesOf(node).length, "node")}, from ${quote(node.text)} down.`;
  }
  if (parent?.branch === "yes" && holds(parent.node.no)) {
    return `${tree} the branches of ${quote(parent.node.text)} are swapped: "yes" must come first, and holds ${quote(node.text)}.`;
  }
  if (parent?.branch === "yes" && nodesOf(parent.node.no).some(holds)) {
    return `${where} holds a node that belongs under the "no" branch.`;
  }
  if (nodesOf(node).some(holds)) {
    return `${where} has lost the question ${quote(node.text)}: a node from below it stands in its place.`;
  }
  const text = body.slice("T: ".length);
  return node.text.includes(text)
    ? `${where} has only ${text.length} of the ${node.text.length} characters of its text.`
    : `${where} has the wrong text.`;
}

const indentOf = (line: string) => line.slice(0, line.length - line.trimStart().length);

function lineEndMistake(wanted: string, got: string): string {
  if (got.endsWith("\r")) return "its line ends with \\r\\n and not \\n";
  return `its line ${got.length < wanted.length ? "lacks a" : "has a"} space at the end`;
}
