// `animal judge-play`: the judge of the dialogue.
//
// Only the game's own texts count: the tree's questions and guesses, and the GREAT line. A program
// must print the same ones as the golden, in the same order, in any letter case. All else is a
// prompt, and is free. While the program learns a thing, it may also repeat the wrong guess, the
// new guess and the new question.
import { decode } from "@goldleaf/cli-io";
import { categories } from "@goldleaf/question-tree";
import { greatLine } from "../dialogue.ts";
import { nodesOf } from "../nodes.ts";
import { readScript } from "../script/read.ts";
import { roundsOf } from "../script/script.ts";
import { type Judged, runChecker } from "./checker.ts";
import { describePlayMistake, type Slip } from "./describe-play.ts";
import { expectedTurns, lessonTexts, type Turn } from "./turns.ts";

export const run = (args: string[]) => runChecker(args, findMistake);

async function findMistake({ answers, golden, output }: Judged): Promise<string | undefined> {
  const script = await readScript(answers);
  const turns = expectedTurns(decode(golden), roundsOf(script));
  const texts = [
    greatLine,
    ...turns.flatMap(({ text }) => text ?? []),
    ...roundsOf(script).flatMap(lessonTexts),
    ...categories.flatMap((category) => nodesOf(script.loaded[category])).map(({ text }) => text),
  ];
  const slip = follow(turns, decode(output), anyOf(texts));
  return slip && describePlayMistake(turns, slip);
}

/**
 * Matches the game's texts in the output against the turns. A text can be both an allowed repeat and the
 * next turn, so every possible reading is kept, as the index of the turn that it expects next. If no
 * reading gets to the end, the one that got furthest is reported.
 */
function follow(turns: Turn[], output: string, texts: RegExp): Slip | undefined {
  let readings = [0];
  let furthest: Slip = { due: -1, skipped: "" };
  let end = 0;
  for (const { 0: seen, index } of output.matchAll(texts)) {
    const isSeen = (text?: string) => text?.toLowerCase() === seen.toLowerCase();
    const next = new Set<number>();
    for (const due of readings) {
      const { text, mayRepeat } = turns[due] as Turn;
      if (isSeen(text)) next.add(due + 1);
      if (mayRepeat.some(isSeen)) next.add(due);
      if (due >= furthest.due) furthest = { due, seen, skipped: output.slice(end, index) };
    }
    if (next.size === 0) return furthest;
    readings = [...next];
    end = index + seen.length;
  }
  const due = Math.max(...readings);
  if (due === turns.length - 1) return undefined;
  return due >= furthest.due ? { due, skipped: output.slice(end) } : furthest;
}

/** Finds the texts in any letter case. Where two begin at one place, the longer wins. */
function anyOf(texts: string[]): RegExp {
  const escaped = [...new Set(texts)]
    .sort((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(escaped.join("|"), "gi");
}
