import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  filesOf,
  isInside,
  isLitter,
  type LoadedFolder,
  readTree,
  realPath,
  shown,
} from "@goldleaf/base";
import type { StoredCase } from "#model";
import { parseCases } from "./cases.ts";
import { isFolder } from "./locate.ts";
import { type Move, planMoves } from "./loose-inputs.ts";
import type { Mistakes } from "./mistakes.ts";
import type { Vocabulary } from "./vocabulary.ts";
import type { KeyPath } from "./yaml-file.ts";

/**
 * Students may get a `public` folder, and never a `private` one. A folder of `cases` is as secret as
 * its groups.
 */
type Secrecy = "public" | "private" | "cases";

/** Reads the folders that assignment.yaml names, each of them once. */
export class Folders {
  /** The moves that would turn loose files in the case folders into cases. */
  readonly moves: Move[] = [];
  readonly #root: string;
  readonly #mistakes: Mistakes;
  readonly #vocabulary: Vocabulary;
  readonly #named: { key: KeyPath; name: string; dir: string; secrecy: Secrecy }[] = [];
  readonly #loaded = new Map<string, LoadedFolder>();
  readonly #cases = new Map<string, StoredCase[]>();

  constructor(root: string, mistakes: Mistakes, vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
    this.#root = root;
    this.#mistakes = mistakes;
  }

  get dirs(): string[] {
    return [...this.#loaded.keys()];
  }

  read(key: KeyPath, name: string | undefined, secrecy: Secrecy): LoadedFolder | undefined {
    if (name === undefined) return undefined;
    const dir = resolve(this.#root, name);
    if (!isFolder(dir)) return this.#mistakes.add(key, `there is no folder ${shown(dir)}`);
    if (isInside(this.#root, dir)) {
      return this.#mistakes.add(key, `"${name}" holds the assignment; name a folder inside it`);
    }
    this.#named.push({ key, name, dir: realPath(dir), secrecy });
    const folder = this.#loaded.get(dir) ?? { dir, tree: readTree(dir) };
    this.#loaded.set(dir, folder);
    return folder;
  }

  /** With `adopt`, loose input files count as the cases that `moves` would make of them. */
  readCases(key: KeyPath, name: string | undefined, args: string[], adopt: boolean) {
    const folder = this.read(key, name, "cases");
    if (folder === undefined) return { cases: [] };
    const { dir, tree } = folder;
    const known = this.#cases.get(dir);
    if (known) return { casesDir: dir, cases: known };

    const plan = adopt ? planMoves(dir, filesOf(tree), args) : undefined;
    const { cases, mistakes } = parseCases(
      dir,
      plan?.files ?? filesOf(tree),
      args,
      this.#vocabulary,
    );
    this.moves.push(...(plan?.moves ?? []));
    this.#mistakes.addPlaced([...(plan?.mistakes ?? []), ...mistakes]);
    const names = new Set(cases.map((testCase) => testCase.name));
    for (const entry of readdirSync(dir)) {
      if (isLitter(entry) || names.has(entry) || !isFolder(join(dir, entry))) continue;
      this.#mistakes.add(key, `the case ${name}/${entry} is empty: no input, no golden`);
    }
    if (cases.length === 0) {
      const advice = `\`grade verify ${shown(this.#root)} --update\` makes one of each input file there`;
      this.#mistakes.add(key, `${name} holds no case folder; ${advice}`);
    }
    this.#cases.set(dir, cases);
    return { casesDir: dir, cases };
  }

  /**
   * Reports a folder that is inside another, since it would be copied along with it. Call this after
   * all folders are read.
   */
  checkOverlaps(): void {
    for (const inner of this.#named) {
      for (const outer of this.#named.filter(({ dir }) => isInside(inner.dir, dir))) {
        if (inner.dir !== outer.dir) {
          const problem = `"${inner.name}" lies inside "${outer.name}"; put the two side by side`;
          this.#mistakes.add(inner.key, problem);
        } else if (inner.secrecy === "private" && outer.secrecy !== "private") {
          const problem = `students must not see "${inner.name}", but it is also used for what they do see`;
          this.#mistakes.add(inner.key, `${problem}; give it a folder of its own`);
        }
      }
    }
  }
}
