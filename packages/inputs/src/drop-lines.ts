// Shrinks an input by dropping lines, without knowing what they mean.
import { blocks, inputOf, type Line, linesOf, pairs, type Removal, sharedLines } from "./lines.ts";
import type { Search } from "./search.ts";

/** The longest block of lines that is tried at every offset, such as one round of a dialogue. */
const longestBlock = 8;

const filesOf = (lines: Line[]) => [...new Set(lines.map(({ file }) => file))];

const linesIn = (lines: Line[], file: string | undefined): Removal[] =>
  lines.filter((line) => line.file === file).map((line) => [line]);

/** Applies the first removal after which the program still fails, and returns its index. */
function removeFirst(search: Search<unknown>, removalsOf: (lines: Line[]) => Iterable<Removal>) {
  const { input } = search;
  const lines = linesOf(input);
  function* candidates() {
    for (const removal of removalsOf(lines)) {
      const dropped = new Set(removal);
      yield inputOf(
        input,
        lines.filter((line) => !dropped.has(line)),
      );
    }
  }
  return search.takeFirst(candidates());
}

/** Drops halves, then quarters, and so on down to single units. */
async function dropBlocks(
  search: Search<unknown>,
  unitsOf: (lines: Line[]) => Removal[],
): Promise<void> {
  for (
    let size = unitsOf(linesOf(search.input)).length;
    size > 0;
    size = size === 1 ? 0 : Math.ceil(size / 2)
  ) {
    for (let start: number | undefined = 0; start !== undefined; ) {
      const place = await removeFirst(search, (lines) =>
        blocks(unitsOf(lines).slice(start), size, size),
      );
      start = place === undefined ? undefined : start + place * size;
    }
  }
}

export async function dropLines(search: Search<unknown>): Promise<void> {
  await dropBlocks(search, sharedLines);
  for (const file of filesOf(linesOf(search.input)))
    await dropBlocks(search, (lines) => linesIn(lines, file));
}

/**
 * If no single removal keeps the failure, removing two lines together may, as in a game where players
 * take turns.
 */
export async function dropLinesTogether(search: Search<unknown>): Promise<void> {
  await removeFirst(search, function* (lines) {
    const shared = sharedLines(lines);
    yield* pairs(shared);
    for (let size = 2; size <= longestBlock; size++) {
      for (const file of filesOf(lines)) yield* blocks(linesIn(lines, file), size, 1);
    }
    yield* pairs([...shared, ...lines.map((line) => [line])]);
  });
}
