// `animal smaller`: the same game with rounds or subtrees left out, for the grader to try.
import { buffer } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { UsageError } from "@goldleaf/cli-io";
import { writeCaseFolders } from "@goldleaf/cli-io/generate";
import { categories, emptyTree, isGuess, type QuestionNode } from "@goldleaf/question-tree";
import { nodesOf } from "./nodes.ts";
import { readScript } from "./script/read.ts";
import { replayRound } from "./script/replay.ts";
import { filesOf, type Script, type Step, sizeOf } from "./script/script.ts";

/** The grader has few tries, so each kind of cut offers at most this many, from large to small. */
const mostOfAKind = 12;

export async function run(args: string[]): Promise<void> {
  const { out } = parseArgs({ args, options: { out: { type: "string" } } }).values;
  if (!out) throw new UsageError("smaller needs --out DIR");
  const script = await readScript(await buffer(process.stdin));

  const kinds = [withoutCategories, withLessonsAlone, withoutSteps, withoutSubtrees];
  const cuts = kinds.flatMap((cut) => cut(script));
  const size = sizeOf(script);
  const smaller = (await Promise.all(cuts.map(withFittingAnswers)))
    .filter((cut) => sizeOf(cut) < size)
    .sort((a, b) => sizeOf(a) - sizeOf(b))
    .map(filesOf);
  const distinct = new Map(smaller.map((files) => [JSON.stringify(files), files]));
  const cases = [...distinct.values()].map((files) => ({ name: "smaller", files }));
  writeCaseFolders("write", out, cases);
}

/** Without the loaded file, and without each category: its tree and its rounds. */
function withoutCategories({ loaded, steps }: Script): Script[] {
  const cuts = categories.map((category) => ({
    loaded: { ...loaded, [category]: null },
    steps: steps.filter((step) => step === "save" || step.category !== category),
  }));
  return [{ loaded: emptyTree(), steps }, ...cuts];
}

/** Keeps only the rounds that teach something and the last two steps, usually a round and a save. */
function withLessonsAlone({ loaded, steps }: Script): Script[] {
  const isKept = (step: Step, at: number) =>
    at >= steps.length - 2 || (step !== "save" && step.thing !== undefined);
  return [{ loaded, steps: steps.filter(isKept) }];
}

/** Without all steps, each half, each quarter and so on. A save at the very end always stays. */
function withoutSteps({ loaded, steps }: Script): Script[] {
  const length = steps.length - (steps.at(-1) === "save" ? 1 : 0);
  const cuts: Script[] = [];
  for (let width = length; width > 0; width = Math.floor(width / 2)) {
    for (let end = length; end >= width; end -= width) {
      cuts.push({ loaded, steps: steps.filter((_, at) => at < end - width || at >= end) });
    }
  }
  return spread(cuts);
}

/** With a question of the loaded file replaced by one of its two branches. */
function withoutSubtrees({ loaded, steps }: Script): Script[] {
  const cuts = categories.flatMap((category) =>
    nodesOf(loaded[category])
      .filter((node) => !isGuess(node))
      .flatMap((node) => [
        { category, node, kept: node.yes, lost: nodesOf(node.no).length },
        { category, node, kept: node.no, lost: nodesOf(node.yes).length },
      ]),
  );
  return spread(cuts.sort((a, b) => b.lost - a.lost)).map(({ category, node, kept }) => {
    const copy = (from: QuestionNode | null): QuestionNode | null =>
      from === node ? kept : from && { text: from.text, yes: copy(from.yes), no: copy(from.no) };
    return { loaded: { ...loaded, [category]: copy(loaded[category]) }, steps };
  });
}

/** Picks at most `mostOfAKind` evenly spaced items, including the first and the last. */
function spread<T>(items: T[]): T[] {
  if (items.length <= mostOfAKind) return items;
  const gap = (items.length - 1) / (mostOfAKind - 1);
  return Array.from({ length: mostOfAKind }, (_, index) => items[Math.round(index * gap)] as T);
}

/** A cut changes what the later rounds are asked, so they are played again. */
async function withFittingAnswers({ loaded, steps }: Script): Promise<Script> {
  const tree = structuredClone(loaded);
  const fitting: Step[] = [];
  for (const step of steps) {
    const replayed = step === "save" ? step : await replayRound(tree, step);
    if (replayed) fitting.push(replayed);
  }
  return { loaded, steps: fitting };
}
