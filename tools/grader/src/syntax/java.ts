import {
  as,
  callRule,
  fieldRule,
  type Grammar,
  indexRule,
  operandsOf,
  type Rule,
  sameAs,
} from "./reader.ts";

const functionRule: Rule = (node, reader) => {
  const operands = operandsOf(node);
  const list = operands.find(({ name }) => /Parameters$/.test(name) && name !== "TypeParameters");
  const isLambda = node.name === "LambdaExpression";
  const written = list ? operandsOf(list) : operands.slice(0, 1);
  const parameters = written.map((parameter) =>
    reader.read(
      parameter.name === "FormalParameter"
        ? (parameter.getChild("Definition") ?? parameter)
        : parameter,
    ),
  );
  const annotations = operandsOf(node.getChild("Modifiers")).map((annotation) => {
    const name = /\w*$/.exec(reader.text(operandsOf(annotation)[0]))?.[0] ?? "";
    const args = reader.partsOf(annotation.getChild("AnnotationArgumentList"));
    return reader.callOf(name, annotation, args);
  });
  const body = operands.at(-1);
  const parts = [reader.make("list", node, parameters), body && reader.read(body), ...annotations];
  const name = isLambda ? undefined : reader.text(node.getChild("Definition"));
  return reader.make("function", node, parts, name);
};

export const java: Grammar = {
  rules: {
    "ArrayInitializer ElementValueArrayInitializer": as("list"),
    ArrayCreationExpression: (node, reader) =>
      (node.getChild("ArrayInitializer") ? sameAs(-1) : as("other"))(node, reader),
    ElementValuePair: (node, reader) =>
      reader.make("pair", node, reader.partsOf(node).slice(-1), reader.text(node.firstChild)),
    CastExpression: sameAs(-1),
    FieldAccess: fieldRule,
    ArrayAccess: indexRule,
    "TypeName GenericType": (node, reader) =>
      reader.make("name", node, [], /(\w*)\s*(<|$)/.exec(reader.text(node))?.[1]),
    ObjectCreationExpression: (node, reader) =>
      (node.getChild("ClassBody") ? as("other") : callRule)(node, reader),
    MethodInvocation(node, reader) {
      const [method, first] = [node.getChild("MethodName"), node.firstChild];
      if (!method || !first) return as("leave")(node, reader);
      const span = { from: node.from, to: method.to };
      const callee =
        first.name === "MethodName"
          ? reader.make("name", span, [], reader.text(method))
          : reader.field(span, reader.read(first), reader.text(method));
      return reader.call(node, callee, reader.partsOf(node.getChild("ArgumentList")));
    },
    "LocalVariableDeclaration FieldDeclaration": (node, reader) =>
      reader.make("block", node, node.getChildren("VariableDeclarator").map(reader.read)),
    VariableDeclarator(node, reader) {
      const parts = reader.partsOf(node);
      return node.getChild("AssignOp")
        ? reader.make("assign", node, [parts[0], parts.at(-1)])
        : reader.make("block", node);
    },
    "MethodDeclaration ConstructorDeclaration LambdaExpression": functionRule,
    EnhancedForStatement: (node, reader) =>
      reader.make("loop", node, [
        ...reader.partsOf(node.getChild("ForSpec")).slice(-2),
        reader.partsOf(node).at(-1),
      ]),
    ForStatement: (node, reader) =>
      reader.countingLoop(
        node,
        reader.partsOf(node.getChild("ForSpec")),
        reader.partsOf(node).at(-1),
      ),
    ImportDeclaration: (node, reader) => reader.make("other", node),
  },
};
