// Finds the declarations in a Java file.

import type { SyntaxNode } from "@lezer/common";
import { childrenOf, descendantsOf } from "#syntax";
import type { Declaration, Outliner } from "./declaration.ts";

/** The annotations of members that JUnit, or a base class, calls by itself. */
const hook = /@[\w.]*\b(Before\w*|After\w*|\w*Rule|RegisterExtension|Parameters?|Override)\b/;

export const outlineJava: Outliner = (top, code) => {
  const textOf = (node: SyntaxNode | null) => (node ? code.slice(node.from, node.to) : "");

  /** A name after a dot belongs to some other object, unless that is `this`. */
  function usesIn(node: SyntaxNode, to: number): Set<string> {
    const within = (name: RegExp) => descendantsOf(node, name).filter(({ from }) => from < to);
    const locals = new Set(
      within(/^Definition$/)
        .filter(isVariable)
        .map(textOf),
    );
    const names = within(/^(Identifier|TypeName)$/).flatMap((name) => {
      const before = code.slice(Math.max(0, name.from - 20), name.from);
      if (/\bthis\s*(\.|::)\s*$/.test(before)) return textOf(name);
      const isLocal = locals.has(textOf(name)) && name.parent?.name !== "MethodName";
      return isLocal || /(\.|::)\s*$/.test(before) ? [] : textOf(name);
    });
    const sources = textOf(node.getChild("Modifiers")).match(
      /(?<=@(Method|Field)Source[^@]*")\w+(?=")/g,
    );
    return new Set([...names, ...(sources ?? [])]);
  }

  function declarationsOf(node: SyntaxNode, parent?: Declaration): Declaration[] {
    const { from, to } = node;
    if (node.name === "ImportDeclaration") {
      const names = /(\w+)\s*;$/.exec(textOf(node))?.slice(1) ?? [];
      return [{ from, to, names, uses: new Set(), isImport: true }];
    }
    const body = node.getChild("ClassBody") ?? node.getChild("InterfaceBody");
    const names = [node, ...node.getChildren("VariableDeclarator")].flatMap((holder) =>
      holder.getChildren("Definition").map(textOf),
    );
    const modifiers = textOf(node.getChild("Modifiers"));
    const isField = node.name === "FieldDeclaration";
    const isHook =
      node.name === "ConstructorDeclaration" ||
      names.some((name) => /^(setUp|tearDown|suite)$/.test(name)) ||
      hook.test(modifiers);
    const own: Declaration = {
      from,
      to,
      names,
      uses: usesIn(node, body?.from ?? to),
      path: isField ? undefined : [...(parent?.path ?? []), ...names],
      isClass: body !== null,
      isHook,
      isImplicit:
        names.length === 0 ||
        isHook ||
        (mayOverride(node, modifiers) && !names[0]?.startsWith("test")),
      parent,
    };
    return [own, ...membersIn(body).flatMap((member) => declarationsOf(member, own))];
  }

  return membersIn(top).flatMap((node) => declarationsOf(node));
};

/** Cutting an overriding method would expose the inherited one, and so weaken the tests that call it. */
function mayOverride(node: SyntaxNode, modifiers: string): boolean {
  const holder = node.parent?.parent;
  const hasBase = holder?.getChild("Superclass") ?? holder?.getChild("SuperInterfaces");
  const isOwn = /\bprivate\b|@[\w.]*Test/.test(modifiers);
  return node.name === "MethodDeclaration" && Boolean(hasBase) && !isOwn;
}

const membersIn = (body: SyntaxNode | null) =>
  childrenOf(body).filter(({ name }) => /(Declaration|Initializer|^Block)$/.test(name));

/** A parameter or a local variable, which hides a field of the same name. */
const isVariable = ({ parent }: SyntaxNode) =>
  !/Declaration$/.test(parent?.name ?? "") && parent?.parent?.name !== "FieldDeclaration";
