// Source code, in a form that is the same for every language.

/**
 * The `parts` of each kind, where their order matters:
 * - `pair`: the value, and then the key if that is an expression. Its `name` is the key.
 * - `call`: what is called, and then the arguments. Its `name` is the last word of what is called.
 * - `member`: the object, and then the index if that is computed. Its `name` is the field or the index.
 * - `assign`: the target and the value. A target is a `name`, or a `list` or `pair` of targets.
 * - `loop`: the target, what it goes through, and the body.
 * - `if`: the condition, and one or two branches.
 * - `try`: the body, and then each handler.
 * - `function`: the list of parameters, the body, and then any decorators as calls.
 */
export type Kind =
  | ("literal" | "name" | "list" | "pair" | "member" | "call" | "operator")
  | ("equal" | "unequal" | "not" | "and" | "or")
  /** A `same` node has the value of its only part, as brackets or a cast do. */
  | "same"
  | ("assign" | "loop" | "if" | "try" | "function" | "block" | "throw")
  /** A `return`, a `break`, a `continue`, or text that the parser could not read. */
  | "leave"
  /** The declaration of a struct, whose parts have the names of its fields. */
  | "struct"
  | "other";

export interface Code {
  kind: Kind;
  parts: Code[];
  /** For a `list`, this is its type, if it is written with one. */
  name?: string;
  file: SourceFile;
  from: number;
  to: number;
  parent?: Code;
}

export interface SourceFile {
  path: string;
  text: string;
  language: string;
}

export const textOf = ({ file, from, to }: Pick<Code, "file" | "from" | "to">): string =>
  file.text.slice(from, to);

/** The code itself and all within it, in the order of the text. */
export function allWithin(code: Code, found: Code[] = []): Code[] {
  found.push(code);
  for (const part of code.parts) allWithin(part, found);
  return found;
}

/** All the nodes that enclose the code, the innermost first. */
export const aroundOf = ({ parent }: Code): Code[] => (parent ? [parent, ...aroundOf(parent)] : []);

export const functionOf = ({ parent }: Code): Code | undefined =>
  parent?.kind === "function" ? parent : parent && functionOf(parent);

export const argumentsOf = (call: Code): Code[] => call.parts.slice(1);

/** The `a` of `a.b(c)`. */
export const receiverOf = ({ parts: [callee] }: Code): Code | undefined =>
  callee?.kind === "member" ? callee.parts[0] : undefined;

export const calleeText = (call: Code): string => textOf(call.parts[0] ?? call);

/** The code without the brackets and casts around it. */
export const bare = (code: Code): Code =>
  code.kind === "same" && code.parts[0] ? bare(code.parts[0]) : code;

/**
 * Makes a list that does not appear in the source, such as the pairs that `enumerate` gives. Its parts
 * keep their own parents.
 */
export const listLike = ({ file, from, to }: Code, parts: Code[]): Code => ({
  kind: "list",
  parts,
  file,
  from,
  to,
});

/** Caches `compute` for each piece of code. If a result depends on itself, that use of it gets `inCircle`. */
export function remembered<T>(inCircle: T, compute: (code: Code) => T): (code: Code) => T {
  const known = new Map<Code, T>();
  return (code) => {
    if (!known.has(code)) known.set(code, inCircle).set(code, compute(code));
    return known.get(code) as T;
  };
}
