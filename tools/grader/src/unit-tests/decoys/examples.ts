// The expected values of doctest are the output that is written under each example.

import { changedText } from "./change-value.ts";
import { type Change, linesOf } from "./decoy.ts";

const example = /^([ \t]*)>>>.*\n(?:\1\.\.\..*\n)*(?=((?:(?![ \t]*>>>)[ \t]*\S.*(?:\n|$))+))/gm;

/** Lists the possible changes to the file, the best first. The whole file is one test. */
export function changesInExamples(path: string, text: string): Change[] {
  const file = { path, text };
  const changes = [...text.matchAll(example)].flatMap(({ 0: source, 2: output = "", index }) => {
    const isLoose =
      /#\s*doctest:/.test(source) || /\.\.\.|^\s*(Traceback|<BLANKLINE>)/.test(output);
    const changed = isLoose ? undefined : changedText(output);
    if (changed === undefined) return [];
    const from = index + source.length;
    const edits = [{ path, from, to: from + output.length, text: changed }];
    return { edits, failsAt: [linesOf(file, { from: index, to: from })] };
  });
  return changes.reverse();
}
