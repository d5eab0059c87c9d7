// The declarations of a file of Python.

import type { SyntaxNode } from "@lezer/common";
import { childrenOf, type Declaration, descendantsOf, type Outliner } from "./declaration.ts";

/** The functions and variables that unittest and pytest look for by their names. */
const hookName =
  /^((setUp|tearDown)(Class|Module)?|async(SetUp|TearDown)|(setup|teardown)(_(module|function|class|method))?|pytest(mark|_\w+)|load_tests|__\w+__)$/;

export const outlinePython: Outliner = (top, code) => {
  const textOf = (node: SyntaxNode | null) => (node ? code.slice(node.from, node.to) : "");

  /** An attribute of the test's own object is `self.NAME`, and a parameter may ask for `fixture NAME`. */
  function usesIn(node: SyntaxNode, to = node.to): Set<string> {
    const variables = descendantsOf(node, /^VariableName$/).filter(({ from }) => from < to);
    const locals = new Set(variables.filter(isLocalBinding).map(textOf));
    const uses = variables.flatMap((variable) => {
      const name = textOf(variable);
      if (/^(self|cls)$/.test(name) && variable.parent?.name === "MemberExpression")
        return `self.${textOf(variable.parent.getChild("PropertyName"))}`;
      if (isParameter(variable)) return `fixture ${name}`;
      const isLocal = locals.has(name) && isInFunctionBody(variable);
      return isLocal || isBinding(variable) || isKeyword(variable) ? [] : name;
    });
    return new Set(uses);
  }

  function importsOf(node: SyntaxNode, statement: Declaration): Declaration[] {
    const parts = childrenOf(node);
    const after = parts.slice(parts.findIndex(({ name }) => name === "import") + 1);
    const firsts = after.filter(
      (part) => part.name === "VariableName" && !/^(as|\.)$/.test(part.prevSibling?.name ?? ""),
    );
    const imports = firsts.map((first): Declaration => {
      let last = first;
      while (/^(as|\.)$/.test(last.nextSibling?.name ?? ""))
        last = last.nextSibling?.nextSibling ?? node;
      const name = textOf(last.prevSibling?.name === "as" ? last : first);
      // Every module has a `__name__`, so the rest of the statement stays as it is.
      const filler = "__name__ as _left_out";
      return {
        from: first.from,
        to: last.to,
        names: [name],
        uses: new Set(),
        parent: statement,
        filler,
      };
    });
    statement.names = imports.flatMap(({ names }) => names);
    statement.isImplicit = imports.length === 0;
    return parts[0]?.name === "from" ? [statement, ...imports] : [statement];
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
    if (node.name === "ImportStatement") return importsOf(node, own);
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
      ...(/\bfixture\b/.test(decorators) ? [`fixture ${name}`] : []),
    ]);
    own.path = isDefinition ? [...(parent?.path ?? []), ...bound] : undefined;
    own.isImplicit =
      bound.length === 0 || bound.some((name) => hookName.test(name)) || /autouse/.test(decorators);
    const members = isClass
      ? statementsIn(body).flatMap((inner) => declarationsOf(inner, own))
      : [];
    // A helper that its own class never calls is there for a base class, as with a `make` that each subclass has.
    for (const member of members.filter((inner) => inner.parent === own && own.uses.size > 0)) {
      const isUsed = members.some(({ uses }) => member.names.some((name) => uses.has(name)));
      member.isImplicit ||= !isUsed && !/^self\.test/i.test(member.names[0] ?? "");
    }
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

/** Such a name belongs to the function, and hides the file's own name of that spelling. */
const isLocalBinding = (name: SyntaxNode) =>
  isBinding(name) &&
  !/Comprehension|Lambda/.test(`${name.parent?.name} ${name.parent?.parent?.name}`) &&
  (isParameter(name) || isInFunctionBody(name));

function isInFunctionBody(node: SyntaxNode): boolean {
  for (let around = node.parent; around; around = around.parent)
    if (around.name === "Body" && around.parent?.name === "FunctionDefinition") return true;
  return false;
}
