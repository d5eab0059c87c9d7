// Finds the texts that every program must print. It reads them from a golden, which `animal` wrote.
import { greatLine, menu } from "../dialogue.ts";
import { guessText } from "../nodes.ts";
import type { Round } from "../script/script.ts";

export interface Turn {
  /** A question, a guess or the GREAT line. The last turn has none, and stands for the end. */
  text?: string;
  /** What prompts may quote before it, because it has just been taught. */
  mayRepeat: string[];
  /** Counted from 1. */
  roundNumber: number;
  round?: Round;
  /** How many turns of the round come before it. */
  depth: number;
}

export function expectedTurns(golden: string, rounds: Round[]): Turn[] {
  const turns: Turn[] = [];
  let mayRepeat: string[] = [];
  const sections = roundSections(golden);
  for (const [index, lines] of sections.entries()) {
    const round = rounds[index];
    for (const [depth, text] of lines.flatMap(gameText).entries()) {
      turns.push({ text, mayRepeat, roundNumber: index + 1, round, depth });
      mayRepeat = [];
    }
    if (round) mayRepeat.push(...lessonTexts(round));
  }
  return [...turns, { mayRepeat, roundNumber: sections.length, depth: 0 }];
}

/** The wrong guess, the new guess and the new question, as far as the round has them. */
export function lessonTexts({ path, thing, question }: Round): string[] {
  if (thing === undefined) return [];
  return [path.at(-1)?.text, guessText(thing), question].filter((text) => text !== undefined);
}

/** Splits the golden at each menu to get the lines of each round. Saves are left out. */
function roundSections(golden: string): string[][] {
  return golden
    .split(new RegExp(`^.*\\(${menu.join("/")}\\)$`, "m"))
    .map((section) => section.split(/\r?\n/).filter((line) => line !== ""))
    .filter(([first]) => first !== undefined && !first.startsWith("Saved to "));
}

function gameText(line: string): string[] {
  return line === greatLine ? [line] : (/^(.+) \(yes\/no\)$/.exec(line)?.slice(1) ?? []);
}
