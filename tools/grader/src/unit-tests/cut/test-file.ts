// Cuts tests out of a file by its syntax tree. Every line that stays keeps its number.

import { posix } from "node:path";
import type { SyntaxNode } from "@lezer/common";
import { languageOf } from "#languages";
import { descendantsOf } from "#syntax";
import type { UnitTest } from "../frameworks/events.ts";
import { outlineCpp } from "./cpp.ts";
import { type Declaration, type Outliner, withParents } from "./declaration.ts";
import { outlineJava } from "./java.ts";
import { outlinePython } from "./python.ts";

const outliners: Record<string, Outliner | undefined> = {
  python: outlinePython,
  java: outlineJava,
  cpp: outlineCpp,
};

/** The words that name a test, without the name of its row, as in pytest's `test_sum[empty]`. */
function wordsOf(test: UnitTest): string[] {
  const parts = test.class && test.method ? [test.class, test.method] : test.id.slice(1);
  return parts.flatMap(
    (part) => part.replace(/(?<=\w)\[.*\]$/s, "").match(/[\p{L}\p{N}_]+/gu) ?? [],
  );
}

export class TestFile {
  readonly code: string;
  readonly declarations: Declaration[];
  readonly #top: SyntaxNode;

  private constructor(code: string, top: SyntaxNode, outline: Outliner) {
    this.code = code;
    this.declarations = outline(top, code);
    this.#top = top;
  }

  /** Undefined if the file's language is not one whose tests can be cut. */
  static async parse(path: string, code: string): Promise<TestFile | undefined> {
    const language = languageOf(path);
    const outline = outliners[language?.name ?? ""];
    const parser = outline && (await language?.loadParser?.(posix.extname(path)));
    return parser && new TestFile(code, parser.parse(code).topNode, outline);
  }

  /** The innermost declaration on a line. */
  declarationAt(line: number): Declaration | undefined {
    const lines = this.code.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const end = start + (lines[line - 1]?.length ?? 0);
    return this.declarations.findLast(({ from, to }) => from <= end && to > start);
  }

  /** Finds the declaration whose name best matches the test's name. */
  declarationOf(test: UnitTest): Declaration | undefined {
    const words = ` ${wordsOf(test).join(" ")} `;
    const fit = ({ path, title }: Declaration) => {
      if (title !== undefined) return test.name.includes(title) ? title.length : 0;
      return path?.length && words.includes(` ${path.join(" ")} `) ? path.length : 0;
    };
    const best = Math.max(0, ...this.declarations.map(fit));
    return best > 0 ? this.declarations.findLast((other) => fit(other) === best) : undefined;
  }

  /**
   * Finds the test's function, which its class may inherit. Returns undefined if the class creates the
   * test while it is loaded.
   */
  functionOf(test: UnitTest): Declaration | undefined {
    const found = this.declarationOf(test);
    if (!found?.isClass) return found;
    const bases = new Set([found]);
    for (const base of bases) {
      const member = this.membersOf(base).find(
        ({ path, isClass }) => !isClass && wordsOf(test).includes(path?.at(-1) ?? ""),
      );
      if (member) return member;
      for (const other of this.declarations)
        if (other.isClass && this.isUsedBy(other, base)) bases.add(other);
    }
    return undefined;
  }

  membersOf(holder: Declaration): Declaration[] {
    return this.declarations.filter(({ parent }) => parent === holder);
  }

  /**
   * Whether `user` refers to `used`. A member of a class is visible only within that class, and in code
   * that names the class.
   */
  isUsedBy(used: Declaration, user: Declaration): boolean {
    if (!used.names.some((name) => user.uses.has(name))) return false;
    const holder = used.parent;
    const sees = (around: Declaration) =>
      around === holder || holder?.names.some((name) => around.uses.has(name));
    return holder === undefined || withParents(user).some(sees);
  }

  /** The declaration with all that it needs: what it refers to, and the set-up of the classes around it. */
  neededBy(start: Declaration): Set<Declaration> {
    const needed = new Set([start]);
    for (const user of needed) {
      const around = withParents(user).slice(1);
      const isSetUp = ({ isImplicit, parent }: Declaration) =>
        isImplicit && parent && around.includes(parent);
      for (const other of this.declarations)
        if (other.parent === user || isSetUp(other) || this.isUsedBy(other, user))
          needed.add(other);
    }
    return needed;
  }

  /**
   * Returns the file's text without these declarations. With `cutsComments`, comments are removed too,
   * except those at the end of a line of code that stays.
   */
  without(cut: Set<Declaration>, cutsComments = false): string {
    const outermost = this.declarations.filter(
      (declaration) =>
        withParents(declaration).findLast((around) => cut.has(around)) === declaration,
    );
    return outermost.reduceRight(
      (code, { from, to, filler = "" }) =>
        code.slice(0, from) +
        filler +
        code.slice(from, to).replace(/[^\r\n]/g, "") +
        code.slice(to),
      cutsComments ? this.#withBlankComments(outermost) : this.code,
    );
  }

  /** Replaces comments with blanks. The text keeps its length, and the line that declares its encoding. */
  #withBlankComments(cut: Declaration[]): string {
    const characters = this.code.split("");
    for (const { from, to } of descendantsOf(this.#top, /Comment$/)) {
      const start = this.code.lastIndexOf("\n", from) + 1;
      const isAfterKeptCode =
        this.code.slice(start, from).trim() !== "" &&
        !cut.some((range) => range.from < from && range.to > start);
      if (
        isAfterKeptCode ||
        /^#.{0,8}coding[:=] *[\w-]+[ *-]*$/.test(this.code.slice(from, to).trim())
      )
        continue;
      for (let at = from; at < to; at++)
        if (!/[\r\n]/.test(characters[at] as string)) characters[at] = " ";
    }
    return characters.join("");
  }
}
