import {
  as,
  fieldRule,
  type Grammar,
  indexRule,
  leaf,
  operandsOf,
  type Rule,
  sameAs,
} from "./reader.ts";

const functionRule: Rule = (node, reader) => {
  const parameters = operandsOf(node.getChild("ParamList")).map((parameter) =>
    reader.read(operandsOf(parameter)[0] ?? parameter),
  );
  const whole = node.parent?.name === "AttributeItem" ? node.parent : node;
  const parts = [reader.make("list", node, parameters), reader.partsOf(node).at(-1)];
  return reader.make(
    "function",
    whole,
    parts,
    reader.text(node.getChild("BoundIdentifier")) || undefined,
  );
};

export const rust: Grammar = {
  // The grammar does not read a macro's arguments, so `vec![1]` becomes an array, and `assert!(x)` a call.
  disguise: (text) =>
    text
      .replace(/\bvec!(?=\[)/g, "    ")
      .replace(/(?<=\b(assert\w*|panic|format|e?print\w*))!(?=\()/g, " "),
  rules: {
    "TuplePattern SlicePattern": as("list"),
    ReferencePattern: sameAs(-1),
    ReferenceExpression: (node, reader) =>
      (node.getChild("mut") ? as("other") : sameAs(-1))(node, reader),
    TypeCastExpression: sameAs(0),
    StructExpression: (node, reader) =>
      reader.make("list", node, reader.partsOf(node.lastChild), reader.text(node.firstChild)),
    "FieldInitializer ShorthandFieldInitializer": (node, reader) =>
      reader.make("pair", node, reader.partsOf(node).slice(-1), reader.text(node.firstChild)),
    // `format!("{name}")` uses a variable.
    String(node, reader) {
      const isFormat = /^format\b/.test(reader.text(node.parent?.parent));
      const names = isFormat ? (reader.text(node).match(/(?<=\{)[a-z_]\w*/gi) ?? []) : [];
      const uses = names.map((name) => reader.make("name", node, [], name));
      return isFormat ? reader.make("other", node, uses) : leaf("literal")(node, reader);
    },
    FieldExpression: fieldRule,
    IndexExpression: indexRule,
    "ScopedIdentifier GenericFunction": (node, reader) =>
      reader.make("name", node, [], /(\w*)(::<.*)?$/s.exec(reader.text(node))?.[1]),
    RangeExpression: (node, reader) => reader.callOf("range", node, reader.partsOf(node)),
    "LetDeclaration ConstItem StaticItem"(node, reader) {
      const parts = reader.partsOf(node);
      const isPlain = node.getChild("=") && !node.getChild("else");
      return isPlain
        ? reader.make("assign", node, [parts[0], parts.at(-1)])
        : reader.make("other", node, parts);
    },
    "FunctionItem ClosureExpression": functionRule,
    IfExpression: as("if"),
    ForExpression: (node, reader) => reader.make("loop", node, reader.partsOf(node).slice(-3)),
    // The tokens of any other macro may hold a `return`.
    MacroInvocation: (node, reader) =>
      as(/\b(return|break|continue)\b/.test(reader.text(node)) ? "leave" : "other")(node, reader),
    "UseDeclaration Attribute": (node, reader) => reader.make("other", node),
  },
};
