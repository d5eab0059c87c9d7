// The saved form of a tree: the three roots in pre-order, "yes" before "no". `T: text` is a node,
// `N:` is a missing one, and each level is indented one step further.
//
// Both directions keep their own stack of work, so no tree is too deep for them.
import { categories, emptyTree, type QuestionNode, type QuestionTree } from "./tree.ts";

export interface SavedTree {
  tree: QuestionTree;
  /** The white space that makes one level. */
  indent: string;
}

export class FormatError extends Error {
  override name = "FormatError";
  /** Counted from 1. */
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

export function serializeTree(tree: QuestionTree, indent = " "): string {
  const lines: string[] = [];
  const stack = categories.map((category) => ({ node: tree[category], depth: 0 })).reverse();
  for (let top = stack.pop(); top !== undefined; top = stack.pop()) {
    const { node, depth } = top;
    if (node === null) {
      lines.push(`${indent.repeat(depth)}N:\n`);
      continue;
    }
    if (node.text.trim() === "" || /[\r\n]/.test(node.text)) {
      throw new RangeError(`a node needs one line of text, not ${JSON.stringify(node.text)}`);
    }
    lines.push(`${indent.repeat(depth)}T: ${node.text}\n`);
    stack.push({ node: node.no, depth: depth + 1 }, { node: node.yes, depth: depth + 1 });
  }
  return lines.join("");
}

/** A place in the tree that a coming line must fill. */
interface Slot {
  name: string;
  depth: number;
  fill(node: QuestionNode | null, line: number): void;
}

/** Reads a saved tree. Text with nothing in it is an empty tree; a damaged one is a FormatError. */
export function parseTree(text: string): SavedTree {
  const tree = emptyTree();
  const slots = categories.map((category) => rootSlot(tree, category)).reverse();
  let indent: string | undefined;
  let lastLine = 0;

  for (const [index, content] of text.split(/\r\n|\r|\n/).entries()) {
    if (content.trim() === "") continue;
    const line = index + 1;
    lastLine = line;

    const { margin, node } = parseLine(content, line);
    const slot = slots.pop();
    if (slot === undefined) throw new FormatError(line, "all three trees ended before this line");

    // The first child shows how wide a level is.
    if (slot.depth === 1 && margin !== "") indent ??= margin;
    if (margin !== (indent ?? " ").repeat(slot.depth)) {
      const place = `${slot.name}, at level ${slot.depth + 1}`;
      throw new FormatError(line, `expected ${place}, but the indent does not fit`);
    }

    slot.fill(node, line);
    if (node !== null) slots.push(...childSlots(node, line, slot.depth + 1));
  }

  const unfilled = slots.pop();
  if (unfilled !== undefined && lastLine > 0) {
    throw new FormatError(lastLine, `the file ends here, without ${unfilled.name}`);
  }
  return { tree, indent: indent ?? " " };
}

function parseLine(content: string, line: number): { margin: string; node: QuestionNode | null } {
  const body = content.trimStart();
  const margin = content.slice(0, content.length - body.length);
  const [tag, text] = [body.slice(0, 2), body.slice(2).trim()];
  if (tag === "N:" && text === "") return { margin, node: null };
  if (tag === "T:" && text !== "") return { margin, node: { text, yes: null, no: null } };
  throw new FormatError(line, 'expected "T:" with a question or a guess after it, or "N:" alone');
}

function rootSlot(tree: QuestionTree, category: keyof QuestionTree): Slot {
  const fill: Slot["fill"] = (node) => {
    tree[category] = node;
  };
  return { name: `the ${category} tree`, depth: 0, fill };
}

/** The "no" slot comes first, so that the "yes" slot ends up on top of the stack. */
function childSlots(parent: QuestionNode, parentLine: number, depth: number): Slot[] {
  const fillYes: Slot["fill"] = (node) => {
    parent.yes = node;
  };
  const fillNo: Slot["fill"] = (node, line) => {
    if (node === null && parent.yes !== null) {
      throw new FormatError(line, `the question on line ${parentLine} has no "no" branch`);
    }
    parent.no = node;
  };
  return [
    { name: `the "no" branch of line ${parentLine}`, depth, fill: fillNo },
    { name: `the "yes" branch of line ${parentLine}`, depth, fill: fillYes },
  ];
}
