// Input files that an instructor has dropped straight into a folder of cases.
import { existsSync, mkdirSync, readdirSync, renameSync, statSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { GraderError } from "../base/errors.ts";
import { shown } from "../base/paths.ts";
import { compareNames } from "../base/text.ts";
import { isLitter } from "../base/tree.ts";

export const looseFiles = (dir: string): string[] =>
  readdirSync(dir)
    .filter((name) => !isLitter(name) && !/^(\.|readme)/i.test(name))
    .filter((name) => statSync(join(dir, name), { throwIfNoEntry: false })?.isFile())
    .sort(compareNames);

/**
 * Moves `x.txt` to `x/stdin`, or to the one file that `args` names. An `x.out` beside it becomes
 * its golden, as `output1.txt` does for `input1.txt`. Returns a line for each move.
 */
export function adoptInputs(dir: string, args: string[]): string[] {
  const names = args.filter((arg) => /^\w[\w-]*\.[a-z]\w*$/i.test(arg));
  const loose = looseFiles(dir);
  const moves = loose.map((name) => {
    const input = name.replace(/^(output|expected)/, "input");
    const isPaired = input !== name && loose.includes(input);
    const isGolden = isPaired || /\.(out|ans|expected)$/.test(name);
    const role = isGolden ? "expected/stdout" : (names[0] ?? "stdin");
    return { from: join(dir, name), to: join(dir, parse(isPaired ? input : name).name, role) };
  });
  if (moves.length > 0 && names.length > 1) {
    throw new GraderError(
      `${shown(dir)}: each case needs a folder that holds ${names.join(" and ")}`,
    );
  }
  const clash = moves.find(
    ({ to }, index) => existsSync(to) || moves.findIndex((move) => move.to === to) < index,
  );
  if (clash)
    throw new GraderError(`${shown(clash.from)}: ${shown(clash.to)} is taken; rename the file`);

  return moves.map(({ from, to }) => {
    // A file with no ending has the very name that its folder needs.
    const aside = `${from}.moving`;
    renameSync(from, aside);
    mkdirSync(dirname(to), { recursive: true });
    renameSync(aside, to);
    return `Moved ${shown(from)} to ${shown(to)}`;
  });
}
