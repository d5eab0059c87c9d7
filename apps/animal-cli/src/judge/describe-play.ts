import { greatLine } from "../dialogue.ts";
import { quote, yesOrNo } from "../words.ts";
import type { Turn } from "./turns.ts";

/** The first point at which a program's output differs from the expected game. */
export interface Slip {
  /** The index of the turn that was expected. */
  due: number;
  /** The question, guess or GREAT line that was printed instead, if there was one. */
  seen?: string;
  /** What the program printed between the last right text and that one. */
  skipped: string;
}

export function describePlayMistake(turns: Turn[], { due, seen, skipped }: Slip): string {
  const { text, round, roundNumber, depth } = turns[due] as Turn;
  if (text === undefined) {
    return `Round ${roundNumber} is the last and was over, but your program went on to print ${quote(seen ?? "")}.`;
  }
  const before = round?.path[depth - 1];
  const when = before
    ? `after "${yesOrNo(before.isYes)}" to ${quote(before.text)}`
    : "at its start";
  const kind = depth === (round?.path.length ?? 0) - 1 ? "guess" : "question";
  const wanted = `the ${text === greatLine ? "line" : kind} ${quote(text)}`;

  const garbled = lineLike(text, skipped);
  const printed = garbled ?? seen;
  const instead =
    printed === undefined
      ? "did not print it"
      : `${garbled ? "printed" : "next printed"} ${quote(printed)}`;
  const where = `In round ${roundNumber}${round ? ` (${round.category})` : ""}`;
  return `${where}, ${when}, ${wanted} was expected, but your program ${instead}.`;
}

/** A line that holds the start or the end of the text, as when the text was cut. */
function lineLike(text: string, output: string): string | undefined {
  const ends = [text.slice(0, 12), text.slice(-12)].map((end) => end.toLowerCase());
  const lines = output.split("\n");
  return lines.find((line) => ends.some((end) => line.toLowerCase().includes(end)))?.trim();
}
