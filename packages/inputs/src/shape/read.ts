// Parses a document with a form. It checks only the layout, and `shape.ts` checks the values.
import { endOfPart } from "./document.ts";
import type { Field, Form, List } from "./form.ts";

export interface Node<F extends Form = Form> {
  form: F;
  text: string;
  /** A sequence's parts, a list's items, or the option that was taken. */
  children: Node[];
}

/** Lists that must grow and shrink together, with the number that counts them if there is one. */
export interface Tie {
  count?: Node<Field>;
  lists: Node<List>[];
}

export interface Reading {
  root: Node;
  /** The values, in the order of the text. */
  values: Node<Field>[];
  lists: Node<List>[];
  /** Every list belongs to exactly one tie. */
  ties: Tie[];
}

export function read(form: Form, text: string): Reading | undefined {
  const root = new Reader(text).read(form, 0);
  return root?.text.length === text.length ? indexed(root) : undefined;
}

/** The node and every node nested in it, in the order of the text. */
export function nodesIn(top: Node): Node[] {
  const nodes: Node[] = [];
  (function visit(node: Node) {
    nodes.push(node);
    node.children.forEach(visit);
  })(top);
  return nodes;
}

export const valuesIn = (node: Node) =>
  nodesIn(node).filter((inner): inner is Node<Field> => inner.form.is === "field");

function indexed(root: Node): Reading {
  const nodes = nodesIn(root);
  const latest = new Map<string, Tie>();
  const ties = new Set<Tie>();
  for (const node of nodes) {
    const { form } = node;
    if (form.is === "field") latest.set(form.id, { count: node as Node<Field>, lists: [] });
    if (form.is !== "list") continue;
    const tie = latest.get(form.size.tiedTo ?? "") ?? { lists: [] };
    tie.lists.push(node as Node<List>);
    ties.add(tie);
    latest.set(form.id, tie);
  }
  const lists = nodes.filter((node): node is Node<List> => node.form.is === "list");
  return { root, values: valuesIn(root), lists, ties: [...ties] };
}

class Reader {
  readonly #text: string;
  /** The latest value of each field, for the lists that it counts. */
  readonly #values = new Map<string, string>();

  constructor(text: string) {
    this.#text = text;
  }

  read(form: Form, at: number): Node | undefined {
    if (form.is === "literal") {
      return this.#text.startsWith(form.text, at)
        ? { form, text: form.text, children: [] }
        : undefined;
    }
    if (form.is === "field") {
      form.pattern.lastIndex = at;
      const text = form.pattern.exec(this.#text)?.[0];
      if (text === undefined) return undefined;
      this.#values.set(form.id, text);
      return { form, text, children: [] };
    }
    if (form.is === "list") return this.#list(form, at);
    if (form.is === "either") {
      // The longest match wins, because one option may be a prefix of another, as "pop" is of "pop 2".
      const [longest] = form.options
        .flatMap((option) => this.read(option, at) ?? [])
        .sort((a, b) => b.text.length - a.text.length);
      return longest && { form, text: longest.text, children: [longest] };
    }
    const children: Node[] = [];
    let end = at;
    for (const part of form.parts) {
      const child = this.read(part, end);
      if (child === undefined) return undefined;
      children.push(child);
      end += child.text.length;
    }
    return { form, text: this.#text.slice(at, end), children };
  }

  #list(form: List, at: number): Node {
    const { separator, size, until, leaves = 0 } = form;
    const count = separator === undefined ? this.#values.get(size.tiedTo ?? "") : undefined;
    const most = count === undefined ? Number.POSITIVE_INFINITY : Number(count) + size.offset;
    const stop = this.#stopBefore(leaves, separator, at);
    const children: Node[] = [];
    let end = at;
    while (children.length < most && end < stop) {
      const gap = children.length > 0 ? (separator ?? "") : "";
      const start = end + gap.length;
      if (!this.#text.startsWith(gap, end) || (until && this.#text.startsWith(until, start))) break;
      const child = this.read(form.item, start);
      if (!child?.text) break;
      children.push(child);
      end = start + child.text.length;
    }
    return { form, text: this.#text.slice(at, end), children };
  }

  /** Where the last `leaves` items of this line begin, or the last lines of this part. */
  #stopBefore(leaves: number, separator: string | undefined, at: number): number {
    if (leaves === 0) return this.#text.length;
    let stop = this.#text.indexOf(separator === undefined ? endOfPart : "\n", at);
    for (let left = leaves; left > 0; left--) {
      stop = separator
        ? this.#text.lastIndexOf(separator, stop - 1)
        : this.#text.lastIndexOf("\n", stop - 2) + 1;
    }
    return stop;
  }
}
