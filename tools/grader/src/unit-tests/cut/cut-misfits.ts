// Cuts out the parts of a test file that do not compile or load with a student's code, and everything
// that depends on them.

import type { UnitTest } from "../frameworks/events.ts";
import { type Declaration, withParents } from "./declaration.ts";
import type { TestFile } from "./test-file.ts";

/** A line of a test file that does not compile or load. */
export interface Misfit {
  line: number;
}

export interface CutFile<Reason> {
  code: string;
  /** The misfit for which a test was cut, if it was. */
  misfitOf(test: UnitTest): Reason | undefined;
  /** Whether a test may use one of these modules or fixtures, by its name or through `import *`. */
  mayUse(test: UnitTest, modules: string[]): boolean;
}

/** Returns undefined if a misfit is in something that every test of the file needs. */
export function cutMisfits<Reason extends Misfit>(
  file: TestFile,
  misfits: Reason[],
): CutFile<Reason> | undefined {
  const cut = new Map<Declaration, Reason>();
  /** Cutting a class's set-up would weaken its tests, so they are cut along with it. */
  const removable = (declaration: Declaration | undefined) =>
    declaration && withParents(declaration).find(({ isImplicit }) => !isImplicit);
  for (const misfit of misfits) {
    const declaration = removable(file.declarationAt(misfit.line));
    if (declaration === undefined) return undefined;
    if (!cut.has(declaration)) cut.set(declaration, misfit);
  }
  for (const [used, misfit] of cut) {
    for (const user of file.declarations.filter((other) => file.isUsedBy(used, other))) {
      // Code that uses a cut declaration stays if it cannot be cut itself. If it ever runs it fails,
      // with the solution too.
      const declaration = removable(user);
      if (declaration && !cut.has(declaration)) cut.set(declaration, misfit);
    }
  }
  if (cut.size === 0) return undefined;
  return {
    code: file.without(new Set(cut.keys())),
    mayUse(test, modules) {
      const declaration = file.declarationOf(test);
      const needed = declaration ? [...file.neededBy(declaration)] : [];
      const text = needed.map(({ from, to }) => file.code.slice(from, to)).join(" ");
      const starImports = file.code.match(/^(from|import static) .*\*/gm) ?? [];
      return `${text} ${starImports}`.split(/\W+/).some((word) => modules.includes(word));
    },
    misfitOf(test) {
      const declaration = file.declarationOf(test);
      return (
        declaration &&
        withParents(declaration)
          .map((part) => cut.get(part))
          .find(Boolean)
      );
    },
  };
}
