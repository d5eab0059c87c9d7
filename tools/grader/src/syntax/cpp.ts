import type { SyntaxNode } from "@lezer/common";
import type { Code } from "./code.ts";
import { descendantsOf } from "./nodes.ts";
import {
  as,
  callRule,
  fieldRule,
  type Grammar,
  indexRule,
  leaf,
  operandsOf,
  type Reader,
  type Rule,
  sameAs,
} from "./reader.ts";

/** Catch2's macros that stand before a block. */
const blockMacro =
  /\b(?:((?:TEMPLATE_)?TEST_CASE(?:_METHOD)?|SCENARIO)|(?:DYNAMIC_)?SECTION|(?:AND_)?(?:GIVEN|WHEN|THEN))\s*\((?:"(?:\\.|[^"\\])*"|[^"()]|\([^()]*\))*\)(?=\s*\{)/g;

/**
 * The grammar mistakes `vector<int> items{1, 2};` for a function. So an `=` is put before the brace, and one
 * space before the declaration is removed, which keeps the text the same length.
 */
const bracedVariable =
  /(?<=^|[;{] ?)[ \t]([ \t]*(?!(?:struct|class|enum|union|namespace|else|return)\b)(?:[\w:]+(?:<[^;{}()\n]*>)?[ *&]+)+\w+ ?)\{/gm;

/** The name that a declarator declares, or the list of them in `auto [a, b]`. */
function targetOf(declarator: SyntaxNode | undefined, reader: Reader): Code | undefined {
  if (declarator?.name === "StructuredBindingDeclarator") return as("list")(declarator, reader);
  if (declarator?.name.endsWith("Declarator")) return targetOf(operandsOf(declarator)[0], reader);
  return declarator && reader.read(declarator);
}

/** The last word of a type or a function, without its namespace and its template's arguments. */
const lastWord = (text: string) => /(\w*)\s*(<|$)/.exec(text)?.[1];

const functionRule: Rule = (node, reader) => {
  const [list] = descendantsOf(node, /^ParameterList$/);
  const body = node.getChild("CompoundStatement");
  const written = list && body && list.to <= body.from ? operandsOf(list) : [];
  const parameters = written.map((parameter) =>
    parameter.name === "ParameterDeclaration"
      ? targetOf(operandsOf(parameter).at(-1), reader)
      : reader.read(parameter),
  );
  const name = lastWord(reader.text(list?.prevSibling));
  const parts = [
    reader.make("list", list ?? node, parameters),
    body ? reader.read(body) : undefined,
  ];
  return reader.make("function", node, parts, node.name === "LambdaExpression" ? undefined : name);
};

export const cpp: Grammar = {
  disguise: (text) =>
    text
      .replace(bracedVariable, "$1={")
      .replace(blockMacro, (macro, test) => (test ? "void TEST()" : "").padEnd(macro.length))
      .replace(/(?<=\btable)<.*?>(?=\s*\(\s*\{)/gs, (types) => " ".repeat(types.length)),
  rules: {
    InitializerList: as("list"),
    InitializerPair: (node, reader) =>
      reader.make(
        "pair",
        node,
        reader.partsOf(node).slice(-1),
        reader.text(node.firstChild).slice(1),
      ),
    CompoundLiteralExpression: (node, reader) =>
      reader.make("list", node, reader.partsOf(node.lastChild), reader.text(node.firstChild)),
    ConcatenatedString: (node, reader) => reader.make("operator", node, reader.partsOf(node), "+"),
    UserDefinedLiteral: sameAs(0),
    "CastExpression ConditionClause": sameAs(-1),
    FieldExpression: fieldRule,
    SubscriptExpression: indexRule,
    "ScopedIdentifier TemplateFunction MacroName TypeIdentifier": (node, reader) =>
      reader.make("name", node, [], lastWord(reader.text(node))),
    "CallExpression Macro"(node, reader) {
      const [, place] = /^(?:\w*::)?get<(\d+)>$/.exec(reader.text(node.firstChild)) ?? [];
      const call = callRule(node, reader);
      return place ? reader.make("member", node, [call.parts[1]], place) : call;
    },
    Declaration(node, reader) {
      const type = reader.text(operandsOf(node)[0]);
      const parts = node.getChildren("InitDeclarator").map((declarator) => {
        const [target, given] = operandsOf(declarator);
        const value = given && reader.read(given);
        const isArray = target?.name === "ArrayDeclarator";
        if (given?.name === "InitializerList" && value && !isArray) value.name = type;
        const made =
          given?.name === "ArgumentList"
            ? reader.callOf(lastWord(type) ?? "", given, value?.parts ?? [])
            : value;
        return reader.make("assign", declarator, [targetOf(target, reader), made]);
      });
      // `Stack s(values);` and `push(value);` look like declarations, and yet they use a variable.
      const names = operandsOf(node)
        .filter(({ name }) => name !== "InitDeclarator" && name !== "Identifier")
        .flatMap((other) => descendantsOf(other, /^(Type)?Identifier$/));
      const uses = names.map((name) => leaf("name")(name, reader));
      return reader.make("block", node, [reader.make("other", node, uses), ...parts]);
    },
    StructSpecifier(node, reader) {
      const fields = descendantsOf(node, /^FieldIdentifier$/).filter(
        ({ parent }) => parent?.name === "FieldDeclaration" || parent?.name === "PointerDeclarator",
      );
      const names = fields.map((field) => leaf("other")(field, reader));
      return reader.make("other", node, [
        reader.make("struct", node, names),
        ...reader.partsOf(node),
      ]);
    },
    "FunctionDefinition LambdaExpression": functionRule,
    ForRangeLoop(node, reader) {
      const [target, ...rest] = operandsOf(node).slice(-3);
      return reader.make("loop", node, [targetOf(target, reader), ...rest.map(reader.read)]);
    },
    ForStatement(node, reader) {
      const parts = reader.partsOf(node);
      return reader.countingLoop(node, parts.slice(0, -1), parts.at(-1));
    },
  },
};
