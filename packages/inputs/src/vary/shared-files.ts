// Varies inputs that have several files of similar lines, such as two hands of cards, by changing which
// lines the files share.

import { distinct } from "../distinct.ts";
import type { Random } from "../random.ts";
import { edited, withItems } from "../shape/edit.ts";
import type { Node, Reading, Tie } from "../shape/read.ts";
import type { Shape } from "../shape/shape.ts";
import type { EdgeFinder } from "./edges.ts";

/** The lists of lines in the different files, or in the different sections of one. */
const listsOfLines = ({ ties }: Reading): Tie[] =>
  ties.filter(({ lists }) => lists.length === 1 && lists[0]?.form.separator === undefined);

const itemsOf = (tie: Tie | undefined) => tie?.lists[0]?.children ?? [];

/** Whether some case has the same line in two of its lists. */
export function sharesLines({ samples }: Shape): boolean {
  return samples.some((sample) => {
    const texts = listsOfLines(sample).flatMap((tie) =>
      distinct(itemsOf(tie).map(({ text }) => text)),
    );
    return distinct(texts).length < texts.length;
  });
}

/** A document whose lists hold these lines. */
function holding({ samples: [base] }: Shape, lists: Node[][]): string {
  const ties = listsOfLines(base as Reading);
  const edits = ties.flatMap((tie, index) => [
    ...withItems(tie, () => lists[index % lists.length] ?? []),
  ]);
  return edited(base as Reading, new Map(edits));
}

function allLines({ samples }: Shape): Node[] {
  const items = samples.flatMap((sample) => listsOfLines(sample).flatMap(itemsOf));
  return [...new Map(items.map((item) => [item.text, item])).values()];
}

/** Makes files that are identical, mirrored, disjoint, contained in one another, or empty. */
export const sharingEdges: EdgeFinder = function* (shape) {
  if (!sharesLines(shape)) return;
  const all = allLines(shape).slice(0, 200);
  const longest = shape.samples
    .toReversed()
    .slice(0, 3)
    .flatMap((sample) => listsOfLines(sample).map(itemsOf));
  for (const lines of [all.slice(0, 1), all.slice(0, 2), all.slice(0, 3), all, ...longest]) {
    const half = Math.ceil(lines.length / 2);
    const others = [lines, lines.toReversed(), lines.slice(half), lines.slice(0, half), []];
    for (const other of others) {
      yield holding(shape, [lines, other]);
      yield holding(shape, [other, lines]);
    }
    yield holding(shape, [lines.slice(0, half), lines.slice(half)]);
  }
};

/** Lines of the cases, dealt out so that the files share few, many or all of them. */
export function dealtLines(shape: Shape, random: Random, scale: number): string {
  const all = random.shuffled(allLines(shape));
  const pool = all.slice(0, random.int(2, 4 + Math.ceil(scale * Math.min(all.length, 200))));
  const share = random.pick([0.5, 0.8, 1]);
  const deal = () => random.shuffled(pool.filter(() => random.chance(share)));
  return holding(shape, listsOfLines(shape.samples[0] as Reading).map(deal));
}
