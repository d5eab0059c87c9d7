// Cuts tests out of a file by its syntax tree. Every line that stays keeps its number.

import { posix } from "node:path";
import { languageOf } from "#languages";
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

export class TestFile {
  readonly code: string;
  readonly declarations: Declaration[];

  private constructor(code: string, declarations: Declaration[]) {
    this.code = code;
    this.declarations = declarations;
  }

  /** Undefined if the file's language is not one whose tests can be cut. */
  static async parse(path: string, code: string): Promise<TestFile | undefined> {
    const language = languageOf(path);
    const outline = outliners[language?.name ?? ""];
    const parser = outline && (await language?.loadParser?.(posix.extname(path)));
    return parser && new TestFile(code, outline(parser.parse(code).topNode, code));
  }

  /** The innermost declaration on a line. */
  declarationAt(line: number): Declaration | undefined {
    const lines = this.code.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const end = start + (lines[line - 1]?.length ?? 0);
    return this.declarations.findLast(({ from, to }) => from <= end && to > start);
  }

  /** The declaration whose name fits most of the test's. */
  declarationOf(test: UnitTest): Declaration | undefined {
    const text =
      test.class && test.method ? `${test.class} ${test.method}` : test.id.slice(1).join(" ");
    const words = ` ${text.match(/[\p{L}\p{N}_]+/gu)?.join(" ")} `;
    const fit = ({ path, title }: Declaration) => {
      if (title !== undefined) return test.name.includes(title) ? title.length : 0;
      return path?.length && words.includes(` ${path.join(" ")} `) ? path.length : 0;
    };
    const best = Math.max(0, ...this.declarations.map(fit));
    return best > 0 ? this.declarations.findLast((other) => fit(other) === best) : undefined;
  }

  /** Whether `user` refers to `used`. A member of a class is seen only within that class and those that name it. */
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

  /** The file's text without these declarations. */
  without(cut: Set<Declaration>): string {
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
      this.code,
    );
  }
}
