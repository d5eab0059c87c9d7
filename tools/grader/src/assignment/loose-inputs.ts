// Input files that an instructor has dropped straight into a folder of cases.
import { readdirSync, renameSync, statSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { compareNames, type Files, groupBy, isLitter, makeFolder, shown } from "@goldleaf/base";

/** The renaming of one loose file. Both paths are absolute. */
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
 * Plans to move `x.txt` to `x/stdin`, or to the one file that `args` names, and its answer to
 * `x/expected/stdout`. Nothing on the disk changes, but the `files` that it returns are as they will be.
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

  const inputOf = pairAnswers(loose);
  const mistakes = dataFileMistakes(
    dir,
    loose.filter((name) => !inputOf.has(name)),
    present,
  );
  // The inputs move first, because `input1` must be a folder before its answer can go into it.
  for (const name of loose.toSorted((a, b) => +inputOf.has(a) - +inputOf.has(b))) {
    const role = inputOf.has(name) ? "expected/stdout" : (inputNames[0] ?? "stdin");
    const target = `${parse(inputOf.get(name) ?? name).name}/${role}`;
    const [from, to] = [join(dir, name), join(dir, target)];
    if (files.has(target)) mistakes.push(`${shown(from)}: ${shown(to)} is taken; rename the file`);
    files.set(target, files.get(name) ?? Buffer.alloc(0));
    moves.push({ from, to });
  }
  return { files, moves, mistakes };
}

const answerWord = /(?<![a-z])(expected|output|out|answer|ans)(?![a-z])/gi;
const inputWord = /(?<![a-z])(input|in)(?![a-z])/gi;

/**
 * For each file that is an answer, the input that it belongs to: `a.out` to `a.in`, `output1.txt` to
 * `input1.txt`, `t3_expected.txt` to `t3.txt`. An `a.out` is an answer even with no input.
 */
function pairAnswers(loose: string[]): Map<string, string> {
  const subjectOf = (name: string) =>
    parse(name)
      .name.replace(answerWord, "")
      .replace(inputWord, "")
      .replace(/[ ._-]/g, "");
  const isNamedAsAnswer = (name: string) => name.search(answerWord) !== -1;
  const inputs = groupBy(
    loose.filter((name) => !isNamedAsAnswer(name)),
    subjectOf,
  );
  const stems = new Set(
    loose.filter((name) => !hasAnswerEnding(name)).map((name) => parse(name).name),
  );
  return new Map(
    loose.filter(isNamedAsAnswer).flatMap((name): [string, string][] => {
      const [input, rival] = inputs.get(subjectOf(name)) ?? [];
      const paired = rival === undefined ? input : undefined;
      if (hasAnswerEnding(name))
        return [[name, stems.has(parse(name).name) ? name : (paired ?? name)]];
      // `fan-out.in` is an input, whatever else lies beside it.
      return paired && !name.endsWith(".in") ? [[name, paired]] : [];
    }),
  );
}

const hasAnswerEnding = (name: string) => /\.(out|ans|expected)$/.test(name);

/**
 * Reports loose files that an input names. Those are data that the program opens, and turning them into
 * cases would break the inputs that use them.
 */
function dataFileMistakes(dir: string, inputs: string[], present: Files): string[] {
  const withEnding = new Set(inputs.filter((name) => parse(name).ext !== ""));
  if (withEnding.size === 0) return [];
  const readers = [...inputs, ...[...present.keys()].filter((path) => path.endsWith("/stdin"))];
  const namedIn = new Map<string, string>();
  for (const reader of readers) {
    const words = present.get(reader)?.toString("utf8", 0, 65_536).split(/\s+/) ?? [];
    for (const word of words) {
      const isOwnFile = present.has(join(dirname(reader), word)) && reader.includes("/");
      if (withEnding.has(word) && word !== reader && !isOwnFile) namedIn.set(word, reader);
    }
  }
  return [...namedIn].map(
    ([name, reader]) =>
      `${shown(join(dir, name))} is named in ${reader}, so it looks like a data file and not a case. Move it to a folder that submission.provide names, or copy it into each case's folder once those are made`,
  );
}

export function makeMove({ from, to }: Move): void {
  // A file with no extension has the same name as its new folder, so it is first moved aside.
  const aside = `${from}.moving`;
  renameSync(from, aside);
  makeFolder(dirname(to));
  renameSync(aside, to);
}
