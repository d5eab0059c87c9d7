import type { SyntaxNode } from "@lezer/common";
import type { Code } from "./code.ts";
import { goExpression } from "./go-expressions.ts";
import {
  as,
  type Grammar,
  keyIn,
  leaf,
  operandsOf,
  type Reader,
  type Rule,
  sameAs,
  updateRule,
} from "./reader.ts";

/** What stands before the `=` or `:=` of a node, and what stands after it. */
function sidesOf(node: SyntaxNode, reader: Reader): [Code[], Code[]] | undefined {
  const sign = node.getChild("=") ?? node.getChild(":=");
  if (!sign) return undefined;
  const operands = operandsOf(node).filter(({ name }) => !/Type(Name)?$/.test(name));
  const side = (isLeft: boolean) =>
    operands.filter(({ from }) => from < sign.from === isLeft).map(reader.read);
  return [side(true), side(false)];
}

const assignRule: Rule = (node, reader) => {
  const sides = sidesOf(node, reader)?.map((side) => reader.tuple(node, side));
  if (!sides) return (node.name === "Assignment" ? updateRule : as("block"))(node, reader);
  const structs = operandsOf(node).filter(({ name }) => name.endsWith("Type"));
  const assign = reader.make("assign", node, sides);
  return structs.length > 0
    ? reader.make("block", node, [...structs.map(reader.read), assign])
    : assign;
};

const functionRule: Rule = (node, reader) => {
  const lists = node.getChildren("Parameters");
  const parameters = operandsOf(lists[node.name === "MethodDecl" ? 1 : 0] ?? null).flatMap(
    (parameter) =>
      parameter.getChild("...")
        ? as("other")(parameter, reader)
        : parameter.getChildren("DefName").map(reader.read),
  );
  const body = node.getChild("Block");
  const name = reader.text(node.getChild("DefName") ?? node.getChild("FieldName")) || undefined;
  const parts = [reader.make("list", node, parameters), body ? reader.read(body) : undefined];
  return reader.make("function", node, parts, name);
};

/** A `switch` with no value is a chain of `if` and `else`. */
function chainOf(children: SyntaxNode[], reader: Reader): Code | undefined {
  const [first] = children;
  if (first === undefined) return undefined;
  const next = children.findIndex(({ name }, at) => at > 0 && name === "Case");
  const own = next === -1 ? children : children.slice(0, next);
  const span = { from: first.from, to: own.at(-1)?.to ?? first.to };
  const body = reader.make("block", span, own.slice(1).map(reader.read));
  const conditions = reader.partsOf(first);
  const rest = next === -1 ? [] : [chainOf(children.slice(next), reader)];
  if (conditions.length === 1) return reader.make("if", span, [...conditions, body, ...rest]);
  const isLastDefault = conditions.length === 0 && next === -1;
  return isLastDefault ? body : reader.make("other", span, [...conditions, body, ...rest]);
}

export const go: Grammar = {
  rules: {
    "UnaryExp BinaryExp SelectorExpr CallExpr IndexExpr": goExpression,
    ParenthesizedExpr: sameAs(0),
    Conversion: sameAs(-1),
    LiteralValue: as("list"),
    TypedLiteral(node, reader) {
      const type = node.firstChild as SyntaxNode;
      const name = type.name === "TypeName" ? reader.text(type) : undefined;
      const list = reader.make("list", node, reader.partsOf(node.lastChild), name);
      return reader.make("same", node, [list, reader.read(type)]);
    },
    Element(node, reader) {
      const [first, value] = operandsOf(node) as [SyntaxNode, SyntaxNode?];
      if (!value) return reader.read(first);
      return reader.make("pair", node, [reader.read(value)], keyIn(reader.text(first)));
    },
    StructBody(node, reader) {
      const fields = operandsOf(node).flatMap((field) => field.getChildren("FieldName"));
      return reader.make(
        "struct",
        node,
        fields.map((field) => leaf("other")(field, reader)),
      );
    },
    "VarDecl VarSpec ConstDecl ConstSpec Assignment": assignRule,
    "FunctionDecl MethodDecl FunctionLiteral": functionRule,
    IfStatement(node, reader) {
      const parts = reader.partsOf(node);
      const hasStart = operandsOf(node).findIndex(({ name }) => name === "Block") > 1;
      return hasStart
        ? reader.make("block", node, [parts[0], reader.make("if", node, parts.slice(1))])
        : reader.make("if", node, parts);
    },
    SwitchStatement(node, reader) {
      const [block, ...more] = operandsOf(node).reverse();
      const isChain = more.every(({ name }) => name === "VarDecl");
      const chain = isChain && chainOf(operandsOf(block ?? null), reader);
      return chain
        ? reader.make("block", node, [...more.map(reader.read), chain])
        : as("other")(node, reader);
    },
    ForStatement(node, reader) {
      const [head, last] = operandsOf(node) as [SyntaxNode, SyntaxNode?];
      const body = last && reader.read(last);
      if (head.name === "ForClause") return reader.countingLoop(node, reader.partsOf(head), body);
      const [targets, values] = (head.name === "RangeClause" && sidesOf(head, reader)) || [];
      if (!targets || !values) return as("other")(node, reader);
      const pairs = reader.callOf("enumerate", head, values);
      return reader.make("loop", node, [reader.make("list", head, targets), pairs, body]);
    },
    // After a panic that a deferred function recovers from, the rest of the test does not run.
    DeferStatement: (node, reader) =>
      as(reader.text(node).includes("recover(") ? "leave" : "other")(node, reader),
  },
};
