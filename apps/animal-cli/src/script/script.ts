// A script is a whole game as data: the tree that is loaded first, and all that the player types.
import {
  type Category,
  categories,
  type Player,
  playRound,
  type QuestionTree,
  serializeTree,
} from "@goldleaf/question-tree";
import { yesOrNo } from "../words.ts";

export const dataFileName = "animalData";

export interface Script {
  loaded: QuestionTree;
  steps: Step[];
}

export type Step = Round | "save";

export interface Round {
  category: Category;
  /** Each question and guess, in order, with its answer. */
  path: { text: string; isYes: boolean }[];
  /** What the player taught, unless the guess was right. */
  thing?: string;
  /** What tells the thing from the wrong guess. An empty category makes no guess, and needs none. */
  question?: string;
}

export const roundsOf = ({ steps }: Script): Round[] => steps.filter((step) => step !== "save");

/** Plays a round on the tree, and writes down what the player said. */
export async function recordRound(
  tree: QuestionTree,
  category: Category,
  player: Player,
): Promise<Round> {
  const round: Round = { category, path: [] };
  await playRound(tree, category, {
    async answer(text) {
      const isYes = await player.answer(text);
      round.path.push({ text, isYes });
      return isYes;
    },
    async nameThing() {
      round.thing = await player.nameThing();
      return round.thing;
    },
    async distinguish(thing, wrongGuess) {
      round.question = await player.distinguish(thing, wrongGuess);
      return round.question;
    },
  });
  return round;
}

/** The files of a case that plays the script. An empty tree needs no animalData. */
export function filesOf({ loaded, steps }: Script): Record<string, string> {
  const lines = steps.flatMap((step) => (step === "save" ? step : typedIn(step)));
  const stdin = `${[...lines, "quit"].join("\n")}\n`;
  const isEmpty = categories.every((category) => loaded[category] === null);
  return isEmpty ? { stdin } : { stdin, [dataFileName]: serializeTree(loaded) };
}

/** The characters in all of the script's files. */
export const sizeOf = (script: Script): number => Object.values(filesOf(script)).join("").length;

function typedIn({ category, path, thing, question }: Round): string[] {
  const lines = [category, ...path.map(({ isYes }) => yesOrNo(isYes)), thing, question];
  return lines.filter((line) => line !== undefined);
}
