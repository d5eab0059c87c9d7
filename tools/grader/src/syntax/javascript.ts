import type { SyntaxNode } from "@lezer/common";
import { childrenOf } from "./nodes.ts";
import {
  as,
  callRule,
  fieldRule,
  type Grammar,
  indexRule,
  keyIn,
  leaf,
  operandsOf,
  type Rule,
} from "./reader.ts";

const items: Rule = (node, reader) =>
  node.getChild("Spread")
    ? reader.make("list", node, [as("other")(node, reader)], "*")
    : as("list")(node, reader);

/** Each name of a declaration or a list of parameters, with the value that follows its `=`. */
const declarations: Rule = (node, reader) => {
  const isValue = (child: SyntaxNode) => child.prevSibling?.name === "Equals";
  const operands = operandsOf(node).filter(({ name }) => name !== "TypeAnnotation");
  const parts = operands.flatMap((target, at) => {
    const next = operands[at + 1];
    if (isValue(target)) return [];
    if (target.name === "Spread" || target.prevSibling?.name === "Spread")
      return reader.make("other", target, [reader.read(target)]);
    if (!next || !isValue(next))
      return node.name === "VariableDeclaration" ? [] : reader.read(target);
    const span = { from: target.from, to: next.to };
    return reader.make("assign", span, [reader.read(target), reader.read(next)]);
  });
  return reader.make(node.name === "VariableDeclaration" ? "block" : "list", node, parts);
};

const functionRule: Rule = (node, reader) => {
  const [list, body] = [node.getChild("ParamList"), operandsOf(node).at(-1)];
  const name = reader.text(
    node.getChild("VariableDefinition") ?? node.getChild("PropertyDefinition"),
  );
  const parts = [list ? reader.read(list) : undefined, body && reader.read(body)];
  return reader.make("function", node, parts, name || undefined);
};

export const javascript: Grammar = {
  rules: {
    "ArrayExpression ArgList": items,
    ObjectExpression: (node, reader) =>
      node.getChildren("Property").some((property) => property.getChild("Spread"))
        ? as("other")(node, reader)
        : as("list")(node, reader),
    ObjectPattern: as("list"),
    "Property PatternProperty"(node, reader) {
      if (node.getChild("ParamList")) return functionRule(node, reader);
      if (childrenOf(node).some(({ name }) => /^(Spread|Equals|\[)$/.test(name)))
        return as("other")(node, reader);
      const [key, value] = operandsOf(node) as [SyntaxNode, SyntaxNode?];
      const part = value ? reader.read(value) : leaf("name")(key, reader);
      return reader.make("pair", node, [part], keyIn(reader.text(key)));
    },
    TemplateString: (node, reader) =>
      (node.getChild("Interpolation") ? as("other") : leaf("literal"))(node, reader),
    Interpolation: (node, reader) => reader.make("same", node, [reader.partsOf(node)[1]]),
    // Jest takes a table in this form. Its first line names the columns.
    TaggedTemplateExpression(node, reader) {
      const [tag, table] = operandsOf(node) as [SyntaxNode, SyntaxNode];
      const cells = table.getChildren("Interpolation").map(reader.read);
      const head = reader.text({ from: table.from, to: cells[0]?.from ?? table.to });
      const columns = head.match(/\w+/g) ?? [""];
      const pairs = cells.map((cell, at) =>
        reader.make("pair", cell, [cell], columns[at % columns.length]),
      );
      const rows = pairs.flatMap((pair, at) =>
        at % columns.length ? [] : reader.make("list", pair, pairs.slice(at, at + columns.length)),
      );
      return reader.call(node, reader.read(tag), [reader.make("list", table, rows)]);
    },
    MemberExpression: (node, reader) => (node.getChild("[") ? indexRule : fieldRule)(node, reader),
    NewExpression: callRule,
    "VariableDeclaration ParamList ArrayPattern": declarations,
    "FunctionDeclaration FunctionExpression ArrowFunction MethodDeclaration": functionRule,
    ExportDeclaration: as("block"),
    ForStatement(node, reader) {
      const [head, body] = operandsOf(node) as [SyntaxNode, SyntaxNode?];
      const [parts, last] = [reader.partsOf(head), body && reader.read(body)];
      if (head.name === "ForSpec") return reader.countingLoop(node, parts, last);
      return reader.make(head.name === "ForOfSpec" ? "loop" : "other", node, [...parts, last]);
    },
    ImportDeclaration: (node, reader) => reader.make("other", node),
  },
};
