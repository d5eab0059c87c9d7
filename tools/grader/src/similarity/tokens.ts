// Reduces code to its structure: what is left when names, comments and layout are gone.
import type { Parser, SyntaxNodeRef } from "@lezer/common";

/** Tokens that follow one another, and the offset in the file at which each one starts. */
export interface TokenRun {
  tokens: string[];
  offsets: number[];
}

// These are the names that Lezer's grammars give their nodes.
const ignored =
  /Comment$|^(Import|Package|Using|Use)(Declaration|Statement|Decl|Clause)$|^(PreprocDirective|Modifiers|AccessSpecifier|Vis|Attribute)$/;
const optional =
  /^([{}();,:⚠]|Block|Body|CompoundStatement|ParenthesizedExpression|Export(Declaration)?|export|static|inline|const|let|var)$/;
const name =
  /Identifier$|^(Variable|(Private)?Property|Type|ScopedType|Method|Def|Field|Label)(Name|Definition)$|^(Definition|Label|Lifetime|LoopLabel)$/;
/** These strings hold names, which a copy may change. */
const template = /^(Format|Template)String$/;
const text = /^((Raw)?String|StringLiteral|TextBlock|Char(acter)?Literal)$/;
const operator = /Op$/;
const definition =
  /^(Function|Class)(Definition|Declaration)$|^(Method|Constructor|Interface|Enum|Template)Declaration$|^(Function|Method|Type)Decl$|^(Function|Impl|Struct|Enum|Trait)Item$/;

/**
 * Each function and class is a run of its own, and the rest of the file is one more. So the order of
 * the functions, and the files that they lie in, make no difference.
 */
export function tokenize(code: string, parser: Parser): TokenRun[] {
  const runs: TokenRun[] = [{ tokens: [], offsets: [] }];
  const open = [...runs];
  const add = (token: string, offset: number) => {
    open.at(-1)?.tokens.push(token);
    open.at(-1)?.offsets.push(offset);
  };
  const opensRun: boolean[] = [];
  parser.parse(code).iterate({
    enter(node) {
      if (ignored.test(node.name) || isDocstring(node) || isPrototype(node)) return false;
      const token = wholeToken(node, code);
      if (token) {
        add(token, node.from);
        return false;
      }
      opensRun.push(isDefinition(node));
      if (opensRun.at(-1)) {
        const run: TokenRun = { tokens: [], offsets: [] };
        runs.push(run);
        open.push(run);
      }
      if (!node.type.isTop && !optional.test(node.name)) add(node.name, node.from);
      return true;
    },
    leave() {
      if (opensRun.pop()) open.pop();
    },
  });
  return runs;
}

/** The one token that stands for a node and all inside it, if there is one. */
function wholeToken(node: SyntaxNodeRef, code: string): string | undefined {
  if (name.test(node.name)) return "name";
  if (template.test(node.name)) return "template";
  // The wording of a message is kept as evidence, but its quotes and indentation are ignored.
  if (text.test(node.name))
    return `"${code.slice(node.from, node.to).replace(/\\?["']|\n\s*/g, "")}`;
  return operator.test(node.name) ? code.slice(node.from, node.to) : undefined;
}

const isDocstring = (node: SyntaxNodeRef): boolean =>
  node.name === "ExpressionStatement" && node.node.firstChild?.name === "String";

/** In C, moving a function often means declaring it first. */
const isPrototype = (node: SyntaxNodeRef): boolean =>
  node.name === "Declaration" &&
  node.matchContext(["Program"]) &&
  (node.node.getChild("PointerDeclarator") ?? node.node).getChild("FunctionDeclarator") !== null;

const isDefinition = (node: SyntaxNodeRef): boolean =>
  definition.test(node.name) ||
  (node.name === "VariableDeclaration" &&
    (node.node.getChild("ArrowFunction") ?? node.node.getChild("FunctionExpression")) !== null);
