// The parts of a test file that can be cut out of it.

import type { SyntaxNode } from "@lezer/common";

/** A test, a helper, a variable, an import or a class. */
export interface Declaration {
  /** Where it starts and ends in the file's text. */
  from: number;
  to: number;
  /** The names by which other code refers to it. */
  names: string[];
  /** The names that it refers to. A class has only those of its header, since its members have their own. */
  uses: Set<string>;
  /** What a test that it declares is called: its identifiers, outermost first, or else its title. */
  path?: string[];
  title?: string;
  /** The framework runs it without being told to, so the tests around it cannot do without it. */
  isImplicit?: boolean;
  /** It is implicit, and it runs for every test around it, whether or not one of them names it. */
  isHook?: boolean;
  isClass?: boolean;
  isImport?: boolean;
  /** The class that it is a member of. */
  parent?: Declaration;
  /** What takes its place, where the language allows no gap. */
  filler?: string;
}

/** Gives the declarations of a file, each before those that it holds. */
export type Outliner = (top: SyntaxNode, code: string) => Declaration[];

/** The declaration itself, and then each one around it. */
export const withParents = (declaration: Declaration): Declaration[] => [
  declaration,
  ...(declaration.parent ? withParents(declaration.parent) : []),
];
