// The parts of a test file that can be cut out of it.

import type { SyntaxNode } from "@lezer/common";

/** A test, a helper, a variable, an import or a class. */
export interface Declaration {
  /** Where it starts and ends in the file's text. */
  from: number;
  to: number;
  /** The names by which other code refers to it. */
  names: string[];
  /**
   * The names that this declaration refers to. For a class, only those in its header, since each member
   * lists its own.
   */
  uses: Set<string>;
  /** If this declares a test, its name: the identifiers from the outermost inward, or else its title. */
  path?: string[];
  title?: string;
  /** Whether the framework runs it automatically, so that the tests around it may depend on it. */
  isImplicit?: boolean;
  /** Whether it is implicit and runs for every test around it, even if none of them names it. */
  isHook?: boolean;
  isClass?: boolean;
  isImport?: boolean;
  /** The class that it is a member of. */
  parent?: Declaration;
  /** The text to put in its place, if the language does not allow it simply to be removed. */
  filler?: string;
}

/** Lists the declarations of a file, each before the ones nested in it. */
export type Outliner = (top: SyntaxNode, code: string) => Declaration[];

/** The declaration itself, and then each one around it. */
export const withParents = (declaration: Declaration): Declaration[] => [
  declaration,
  ...(declaration.parent ? withParents(declaration.parent) : []),
];
