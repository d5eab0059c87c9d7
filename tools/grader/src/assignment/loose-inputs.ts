// Input files that an instructor has dropped straight into a folder of cases.
import { readdirSync, renameSync, statSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { makeFolder, shown } from "../base/paths.ts";
import { compareNames } from "../base/text.ts";
import { isLitter } from "../base/tree.ts";
import type { Files } from "../model/files.ts";

/** Absolute paths. */
export interface Move {
  from: string;
  to: string;
}

export const looseFiles = (dir: string): string[] =>
  readdirSync(dir)
    .filter((name) => !isLitter(name) && !/^(\.|readme)/i.test(name))
    .filter((name) => statSync(join(dir, name), { throwIfNoEntry: false })?.isFile())
    .sort(compareNames);

/**
 * Plans to move `x.txt` to `x/stdin`, or to the one file that `args` names. An `x.out` beside it
 * becomes its golden, as `output1.txt` does for `input1.txt`. Nothing on the disk changes, but the
 * `files` that it returns are as they will be.
 */
export function planMoves(dir: string, present: Files, args: string[]) {
  const inputNames = args.filter((arg) => /^\w[\w-]*\.[a-z]\w*$/i.test(arg));
  const loose = looseFiles(dir);
  const files = new Map(present);
  const moves: Move[] = [];
  if (loose.length > 0 && inputNames.length > 1) {
    const mistake = `${shown(dir)}: each case needs a folder that holds ${inputNames.join(" and ")}`;
    return { files, moves, mistakes: [mistake] };
  }

  const mistakes: string[] = [];
  for (const name of loose) {
    const input = name.replace(/^(output|expected)/, "input");
    const isPaired = input !== name && loose.includes(input);
    const isGolden = isPaired || /\.(out|ans|expected)$/.test(name);
    const role = isGolden ? "expected/stdout" : (inputNames[0] ?? "stdin");
    const target = `${parse(isPaired ? input : name).name}/${role}`;
    const [from, to] = [join(dir, name), join(dir, target)];
    if (files.has(target)) mistakes.push(`${shown(from)}: ${shown(to)} is taken; rename the file`);
    files.set(target, files.get(name) ?? Buffer.alloc(0));
    moves.push({ from, to });
  }
  return { files, moves, mistakes };
}

export function makeMove({ from, to }: Move): void {
  // A file with no ending has the very name that its folder needs, so it steps aside first.
  const aside = `${from}.moving`;
  renameSync(from, aside);
  makeFolder(dirname(to));
  renameSync(aside, to);
}
