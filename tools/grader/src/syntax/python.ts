import type { SyntaxNode } from "@lezer/common";
import type { Code } from "./code.ts";
import { childrenOf } from "./nodes.ts";
import {
  as,
  fieldRule,
  type Grammar,
  keyIn,
  operandsOf,
  type Reader,
  type Rule,
  unaryRule,
} from "./reader.ts";

/** The operands between the children that have this name. */
function splitAt(mark: string, node: SyntaxNode): SyntaxNode[][] {
  const operands = new Set(operandsOf(node).map(({ from, name }) => `${from} ${name}`));
  const runs: SyntaxNode[][] = [[]];
  for (const child of childrenOf(node))
    if (child.name === mark) runs.push([]);
    else if (operands.has(`${child.from} ${child.name}`) && child.name !== "TypeDef")
      runs.at(-1)?.push(child);
  return runs;
}

/** The items of a call or a collection. One with a key becomes a pair. */
const items: Rule = (node, reader) => {
  if (childrenOf(node).some(({ name }) => /^(\*\*?|for)$/.test(name)))
    return reader.make("list", node, [as("other")(node, reader)], "*");
  const parts = splitAt(",", node).flatMap(([first, value]) => {
    if (!first || !value) return first ? reader.read(first) : [];
    const span = { from: first.from, to: value.to };
    const key = node.name === "ArgList" ? [] : [reader.read(first)];
    return reader.make("pair", span, [reader.read(value), ...key], keyIn(reader.text(first)));
  });
  return reader.make("list", node, parts);
};

function functionRule(node: SyntaxNode, reader: Reader, whole = node, decorators: Code[] = []) {
  const list = node.getChild("ParamList");
  const parameters = (list ? splitAt(",", list) : []).flatMap(([name, usual]) => {
    if (!name || /^(self|cls)$/.test(reader.text(name))) return [];
    const isPlain = !/^\*/.test(name.prevSibling?.name ?? "") && !usual;
    return isPlain
      ? reader.read(name)
      : reader.make("assign", name, [
          reader.read(name),
          usual ? reader.read(usual) : reader.make("other", name),
        ]);
  });
  const body = operandsOf(node).at(-1);
  const name = node.name === "FunctionDefinition" && reader.text(node.getChild("VariableName"));
  const parts = [reader.make("list", list ?? node, parameters), body && reader.read(body)];
  return reader.make("function", whole, [...parts, ...decorators], name || undefined);
}

function ifRule(operands: SyntaxNode[], reader: Reader, to: number): Code | undefined {
  const [condition, body, ...rest] = operands;
  if (!condition || !body) return condition && reader.read(condition);
  const others = rest.length > 0 ? [ifRule(rest, reader, to)] : [];
  const parts = [reader.read(condition), reader.read(body), ...others];
  return reader.make("if", { from: condition.from, to }, parts);
}

export const python: Grammar = {
  rules: {
    "ArrayExpression TupleExpression SetExpression DictionaryExpression ArgList": items,
    ContinuedString: (node, reader) => reader.make("operator", node, reader.partsOf(node), "+"),
    // The grammar reads `not a or b` as `not (a or b)`.
    UnaryExpression(node, reader) {
      const code = unaryRule(node, reader);
      return /^(and|or)$/.test(code.parts[0]?.kind ?? "") ? as("other")(node, reader) : code;
    },
    MemberExpression(node, reader) {
      const subscript = node.getChild("Subscript");
      if (!subscript) return fieldRule(node, reader);
      const [index, ...more] = reader.partsOf(subscript);
      const isSlice = more.length > 0 || subscript.getChild(":");
      const object = node.firstChild ? reader.read(node.firstChild) : undefined;
      return isSlice
        ? reader.make("other", node, [object, as("other")(subscript, reader)])
        : reader.index(node, object, index);
    },
    AssignStatement(node, reader) {
      const sides = splitAt("AssignOp", node).map((run) =>
        reader.tuple(node, run.map(reader.read)),
      );
      return reader.make(sides.length === 2 ? "assign" : "other", node, sides);
    },
    ForStatement(node, reader) {
      const [targets = [], rest = []] = splitAt("in", node).map((run) => run.map(reader.read));
      if (node.getChild("else")) return reader.make("other", node, [...targets, ...rest]);
      const body = rest.pop();
      return reader.make("loop", node, [
        reader.tuple(node, targets),
        reader.tuple(node, rest),
        body,
      ]);
    },
    IfStatement: (node, reader) =>
      ifRule(operandsOf(node), reader, node.to) ?? as("leave")(node, reader),
    // These swallow the error that ends their body.
    WithStatement(node, reader) {
      const head = reader.text({ from: node.from, to: node.lastChild?.from ?? node.to });
      return as(/raises|suppress/i.test(head) ? "other" : "block")(node, reader);
    },
    TryStatement(node, reader) {
      const bodies = node.getChildren("Body");
      const isLater = ({ prevSibling }: SyntaxNode) =>
        /^(else|finally)$/.test(prevSibling?.name ?? "");
      const guarded = bodies.filter((body) => !isLater(body)).map(reader.read);
      const later = reader.make("other", node, bodies.filter(isLater).map(reader.read));
      return reader.make("block", node, [reader.make("try", node, guarded), later]);
    },
    "FunctionDefinition LambdaExpression": functionRule,
    DecoratedStatement(node, reader) {
      const decorators = node.getChildren("Decorator").map((decorator) => {
        const list = decorator.getChild("ArgList");
        const name = reader.text(decorator.getChildren("VariableName").at(-1));
        return reader.callOf(name, decorator, list ? reader.read(list).parts : []);
      });
      const definition = node.lastChild as SyntaxNode;
      return definition.name === "FunctionDefinition"
        ? functionRule(definition, reader, node, decorators)
        : reader.make("other", node, [...decorators, reader.read(definition)]);
    },
    ImportStatement: (node, reader) => reader.make("other", node),
  },
};
