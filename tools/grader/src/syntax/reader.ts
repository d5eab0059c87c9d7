// Turns a parser's tree into `Code`. The rules here are for the nodes that several grammars share.

import type { SyntaxNode } from "@lezer/common";
import type { Code, Kind, SourceFile } from "./code.ts";
import { childrenOf } from "./nodes.ts";

export type Rule = (node: SyntaxNode, reader: Reader) => Code;

export interface Grammar {
  /** Gives a text of the same length, in which the frameworks' macros look like what the parser knows. */
  disguise?(text: string): string;
  /** A key holds the names of nodes, with spaces between them. */
  rules: Record<string, Rule>;
}

type Span = Pick<Code, "from" | "to">;

/** Keywords, punctuation and operators are left out. */
export const operandsOf = (node: SyntaxNode | null): SyntaxNode[] =>
  childrenOf(node).filter(({ name }) =>
    /^(?!.*(Comment|Op)$|(Equals|Arrow|At)$)([A-Z⚠].*|null(ptr)?|this|self)$/.test(name),
  );

export class Reader {
  readonly #file: SourceFile;
  readonly #parsed: string;
  readonly #rules: Map<string, Rule>;

  /** `parsed` is the text that the parser was given. */
  constructor(file: SourceFile, parsed: string, grammar: Grammar) {
    this.#file = file;
    this.#parsed = parsed;
    this.#rules = new Map(
      [...Object.entries(sharedRules), ...Object.entries(grammar.rules)].flatMap(([names, rule]) =>
        names.split(" ").map((name) => [name, rule] as const),
      ),
    );
  }

  readonly read = (node: SyntaxNode): Code =>
    (this.#rules.get(node.name) ?? as("other"))(node, this);

  readonly partsOf = (node: SyntaxNode | null): Code[] => operandsOf(node).map(this.read);

  text(span: Span | null | undefined): string {
    return span ? this.#parsed.slice(span.from, span.to) : "";
  }

  /**
   * If the parser did not find one of the parts, it is left out and the whole node counts as
   * unreadable.
   */
  make(kind: Kind, { from, to }: Span, given: (Code | undefined)[] = [], name?: string): Code {
    const parts = given.filter((part) => part !== undefined);
    const isWhole = parts.length === given.length;
    const code = { kind: isWhole ? kind : "leave", parts, name, file: this.#file, from, to };
    for (const part of parts) part.parent = code;
    return code;
  }

  /** One target or value stands for itself, and several for a tuple. */
  tuple(span: Span, parts: Code[]): Code | undefined {
    return parts.length === 1 ? parts[0] : this.make("list", span, parts);
  }

  call(span: Span, callee: Code | undefined, args: Code[]): Code {
    const name = callee?.kind === "name" || callee?.kind === "member" ? callee.name : undefined;
    return this.make("call", span, [callee, ...args], name);
  }

  /** A call of something that the text has no name for, such as the statement `assert`. */
  callOf(name: string, span: Span, args: Code[]): Code {
    return this.call(span, this.make("name", { from: span.from, to: span.from }, [], name), args);
  }

  /** `self.size` is a variable of the test's own class. */
  field(span: Span, object: Code | undefined, name: string): Code {
    const isOwn = object?.kind === "name" && /^(self|this|cls)$/.test(object.name ?? "");
    return isOwn ? this.make("name", span, [], name) : this.make("member", span, [object], name);
  }

  index(span: Span, object: Code | undefined, index: Code | undefined): Code {
    return index?.kind === "literal"
      ? this.make("member", span, [object], keyIn(this.text(index)))
      : this.make("member", span, [object, index]);
  }

  binary(span: Span, left: Code | undefined, operator: string, right: Code | undefined): Code {
    return this.make(binaryKinds[operator] ?? "operator", span, [left, right], operator);
  }

  unary(span: Span, operator: string, operand: Code | undefined): Code {
    if (operator === "!" || operator === "not") return this.make("not", span, [operand]);
    // A function may change a variable whose address it is given.
    const isPlain = operator === "-" || (operator === "&" && operand?.kind === "list");
    return this.make(isPlain ? "same" : "other", span, [operand]);
  }

  /** `for (int i = 0; i < n; i++)` goes through a range that depends on its start and its condition. */
  countingLoop(span: Span, [start, condition]: Code[], body: Code | undefined): Code {
    const first = start?.kind === "block" ? start.parts.at(-1) : start;
    const [counter, value] = first?.kind === "assign" ? first.parts : [];
    if (!counter || !value || !condition)
      return this.make("other", span, [start, condition, body].filter(Boolean));
    return this.make("loop", span, [counter, this.callOf("range", span, [value, condition]), body]);
  }
}

export const keyIn = (text: string): string => text.replace(/^["'`]|["'`]$/g, "");

const binaryKinds: Record<string, Kind | undefined> = {
  "==": "equal",
  "===": "equal",
  is: "equal",
  "!=": "unequal",
  "!==": "unequal",
  "is not": "unequal",
  "&&": "and",
  and: "and",
  "||": "or",
  or: "or",
};

/** The rule that gives a node this kind, with its operands as the parts. */
export const as =
  (kind: Kind): Rule =>
  (node, reader) =>
    reader.make(kind, node, reader.partsOf(node));

export const leaf =
  (kind: Kind): Rule =>
  (node, reader) =>
    reader.make(kind, node, [], reader.text(node));

/** The rule for a node that has the value of the operand at this place. */
export const sameAs =
  (place: number): Rule =>
  (node, reader) =>
    reader.make("same", node, [reader.partsOf(node).at(place)]);

export const callRule: Rule = (node, reader) => {
  const operands = operandsOf(node);
  const list = operands.find(({ name }) => /^Arg(ument)?(List|s)$/.test(name));
  if (!list || !operands[0]) return as("other")(node, reader);
  return reader.call(node, reader.read(operands[0]), reader.read(list).parts);
};

export const fieldRule: Rule = (node, reader) =>
  reader.field(node, reader.partsOf(node)[0], reader.text(node.lastChild));

export const indexRule: Rule = (node, reader) => {
  const [object, index] = reader.partsOf(node);
  return reader.index(node, object, index);
};

/** `x += 1` and `x++` give `x` a value that is written nowhere. */
export const updateRule: Rule = (node, reader) =>
  reader.make("assign", node, [reader.partsOf(node)[0], as("other")(node, reader)]);

export const binaryRule: Rule = (node, reader) => {
  const [left, right] = reader.partsOf(node);
  const operator = childrenOf(node)
    .slice(1, -1)
    .flatMap((child) => (/Comment$/.test(child.name) ? [] : reader.text(child)));
  return reader.binary(node, left, operator.join(" "), right);
};

export const unaryRule: Rule = (node, reader) => {
  const operator = reader.text(node.firstChild);
  if (operator === "++" || operator === "--") return updateRule(node, reader);
  return reader.unary(node, operator, reader.partsOf(node)[0]);
};

const sharedRules: Record<string, Rule> = {
  "Number Integer Float IntegerLiteral FloatingPointLiteral String StringLiteral TextBlock RawString":
    leaf("literal"),
  "Char CharLiteral CharacterLiteral Rune Boolean BooleanLiteral Bool True False None Nil null nullptr":
    leaf("literal"),
  "VariableName Identifier Definition VariableDefinition BoundIdentifier DefName this self": (
    node,
    reader,
  ) => leaf(/^(undefined|None|NULL)$/.test(reader.text(node)) ? "literal" : "name")(node, reader),
  "ArrayExpression TupleExpression ArgList ArgumentList Arguments": as("list"),
  "ParenthesizedExpression AwaitExpression": sameAs(-1),
  CallExpression: callRule,
  BinaryExpression: binaryRule,
  UnaryExpression: unaryRule,
  "UpdateExpression UpdateStatement PostfixExpression IncDecStatement": updateRule,
  AssignmentExpression: (node, reader) =>
    /^\s*=/.test(reader.text({ from: node.firstChild?.to ?? 0, to: node.to }))
      ? as("assign")(node, reader)
      : updateRule(node, reader),
  "ExpressionStatement ExprStatement": (node, reader) => {
    const parts = reader.partsOf(node);
    return parts[0] && parts.length === 1 ? parts[0] : reader.make("other", node, parts);
  },
  "Block Body CompoundStatement": as("block"),
  IfStatement: as("if"),
  TryStatement(node, reader) {
    const blocks = childrenOf(node).flatMap((child) =>
      child.name === "CatchClause" ? reader.partsOf(child).slice(-1) : [],
    );
    const rest = operandsOf(node).filter(({ name }) => name !== "CatchClause");
    const [body, ...cleanUp] = rest.map(reader.read);
    return reader.make("block", node, [reader.make("try", node, [body, ...blocks]), ...cleanUp]);
  },
  "ThrowStatement RaiseStatement": as("throw"),
  "ReturnStatement BreakStatement ContinueStatement GotoStatement ReturnExpression BreakExpression ContinueExpression ⚠":
    as("leave"),
  AssertStatement: (node, reader) => reader.callOf("assert", node, reader.partsOf(node)),
};
