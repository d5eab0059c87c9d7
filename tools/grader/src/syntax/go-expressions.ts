// The grammar of Go reads `a != b.c` as `(a != b).c`. So an expression is taken apart into its operands and
// operators, and is put together again by Go's own precedence.

import type { SyntaxNode } from "@lezer/common";
import type { Code } from "./code.ts";
import { operandsOf, type Reader, type Rule } from "./reader.ts";

interface Operator {
  operator: string;
  from: number;
  isPrefix?: boolean;
}

/** The operators with the lowest precedence come first. */
const precedence = [/^\|\|$/, /^&&$/, /^([=!<>]=|[<>])$/, /^[-+|^]$/, /./];

export const goExpression: Rule = (node, reader) =>
  joined(piecesOf(node, reader), reader) ?? reader.make("leave", node);

function piecesOf(node: SyntaxNode | undefined, reader: Reader): (Code | Operator)[] {
  if (node === undefined) return [];
  const [first, second] = operandsOf(node);
  if (node.name === "UnaryExp") {
    const prefix = { operator: reader.text(node.firstChild), from: node.from, isPrefix: true };
    return [prefix, ...piecesOf(first, reader)];
  }
  if (node.name === "BinaryExp") {
    const operator = { operator: reader.text(first?.nextSibling), from: node.from };
    return [...piecesOf(first, reader), operator, ...piecesOf(second, reader)];
  }
  if (!/^(Selector|Call|Index)Expr$/.test(node.name)) return [reader.read(node)];
  const pieces = piecesOf(first, reader);
  const last = pieces.pop();
  if (last === undefined || "operator" in last) return [];
  const span = { from: last.from, to: node.to };
  if (node.name === "SelectorExpr")
    return [...pieces, reader.field(span, last, reader.text(second))];
  if (node.name === "IndexExpr")
    return [...pieces, reader.index(span, last, second && reader.read(second))];
  return [...pieces, reader.call(span, last, reader.partsOf(node.getChild("Arguments")))];
}

function joined(pieces: (Code | Operator)[], reader: Reader): Code | undefined {
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last || "operator" in last) return undefined;
  const span = { from: first.from, to: last.to };
  for (const level of precedence) {
    const at = pieces.findLastIndex(
      (piece) => "operator" in piece && !piece.isPrefix && level.test(piece.operator),
    );
    if (at === -1) continue;
    const [left, right] = [pieces.slice(0, at), pieces.slice(at + 1)];
    const { operator } = pieces[at] as Operator;
    return reader.binary(span, joined(left, reader), operator, joined(right, reader));
  }
  return "operator" in first
    ? reader.unary(span, first.operator, joined(pieces.slice(1), reader))
    : first;
}
