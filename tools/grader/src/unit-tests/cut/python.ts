// Finds the declarations in a Python file.

import type { SyntaxNode } from "@lezer/common";
import { childrenOf, descendantsOf } from "#syntax";
import type { Declaration, Outliner } from "./declaration.ts";

/** The functions and variables that unittest and pytest look for by their names. */
const hookName =
  /^((setUp|tearDown)(Class|Module)?|async(SetUp|TearDown)|(setup|teardown)(_(module|function|class|method))?|pytest(mark|_\w+)|load_tests|__\w+__)$/;

export const outlinePython: Outliner = (top, code) => {
  const textOf = (node: SyntaxNode | null) => (node ? code.slice(node.from, node.to) : "");

  /** An attribute of the test's own object is `self.NAME`. */
  function usesIn(node: SyntaxNode, to = node.to): Set<string> {
    const variables = descendantsOf(node, /^VariableName$/).filter(({ from }) => from < to);
    const locals = new Set(variables.filter(isLocalBinding).map(textOf));
    const uses = variables.flatMap((variable) => {
      const name = textOf(variable);
      if (/^(self|cls)$/.test(name) && variable.parent?.name === "MemberExpression")
        return `self.${textOf(variable.parent.getChild("PropertyName"))}`;
      const isLocal = locals.has(name) && isInFunctionBody(variable);
      return isLocal || isBinding(variable) || isKeyword(variable) ? [] : name;
    });
    return new Set(uses);
  }

  /** `import a.b as c` gives `c`, and `import a.b` gives `a`. */
  function importedBy(node: SyntaxNode): string[] {
    const parts = childrenOf(node);
    return parts
      .slice(parts.findIndex(({ name }) => name === "import") + 1)
      .filter((part) => part.name === "VariableName" && part.prevSibling?.name !== ".")
      .map(textOf);
  }

  function declarationsOf(node: SyntaxNode, parent?: Declaration): Declaration[] {
    const to = node.from + textOf(node).trimEnd().length;
    const own: Declaration = {
      from: node.from,
      to,
      names: [],
      uses: new Set(),
      parent,
      filler: "pass",
    };
    if (node.name === "ImportStatement") {
      const names = importedBy(node);
      return [{ ...own, names, isImport: true, isImplicit: names.length === 0 }];
    }
    const definition = node.name === "DecoratedStatement" ? (node.lastChild as SyntaxNode) : node;
    const isClass = definition.name === "ClassDefinition";
    const isDefinition = isClass || definition.name === "FunctionDefinition";
    const bound = isDefinition
      ? [textOf(definition.getChild("VariableName"))]
      : childrenOf(node)
          .filter((child) => node.name === "AssignStatement" && isBinding(child))
          .map(textOf);
    const body = definition.getChild("Body");
    const decorators = code.slice(node.from, definition.from);
    own.uses = usesIn(node, isClass ? body?.from : undefined);
    own.names = bound.flatMap((name) => [
      parent ? `self.${name}` : name,
      ...(parent && !isDefinition ? [name] : []),
    ]);
    own.path = isDefinition ? [...(parent?.path ?? []), ...bound] : undefined;
    own.isClass = isClass;
    own.isHook = bound.some((name) => hookName.test(name)) || /\bautouse\b/.test(decorators);
    // Cutting a fixture, or a member that is not a test, could expose another of the same name, and so
    // weaken a test.
    own.isImplicit =
      (parent !== undefined && parent.uses.size > 0 && !/^test/i.test(bound[0] ?? "")) ||
      bound.length === 0 ||
      own.isHook ||
      /\bfixture\b/.test(decorators);
    const members = isClass
      ? statementsIn(body).flatMap((inner) => declarationsOf(inner, own))
      : [];
    return [own, ...members];
  }

  return statementsIn(top).flatMap((node) => declarationsOf(node));
};

const statementsIn = (body: SyntaxNode | null) =>
  childrenOf(body).filter(({ name }) => /(Statement|Definition|Group)$/.test(name));

/** The `x` of `f(x=1)`. */
const isKeyword = (name: SyntaxNode) =>
  name.parent?.name === "ArgList" && name.nextSibling?.name === "AssignOp";

const isParameter = (name: SyntaxNode) =>
  name.parent?.name === "ParamList" && name.prevSibling?.name !== "AssignOp";

/** Whether this use of a name gives it a value. */
function isBinding(name: SyntaxNode): boolean {
  if (name.name !== "VariableName") return false;
  const later: string[] = [];
  for (let next = name.nextSibling; next; next = next.nextSibling) later.push(next.name);
  const before = name.prevSibling?.name ?? "";
  if (name.parent?.name === "AssignStatement") return later.includes("AssignOp");
  if (name.parent?.name === "ForStatement") return later.includes("in");
  return isParameter(name) || /^(def|class|as|for)$/.test(before);
}

/** A local name belongs to its function, and hides a top-level name with the same spelling. */
const isLocalBinding = (name: SyntaxNode) =>
  isBinding(name) &&
  !/Comprehension|Lambda/.test(`${name.parent?.name} ${name.parent?.parent?.name}`) &&
  (isParameter(name) || isInFunctionBody(name));

function isInFunctionBody(node: SyntaxNode): boolean {
  for (let around = node.parent; around; around = around.parent)
    if (around.name === "Body" && around.parent?.name === "FunctionDefinition") return true;
  return false;
}
