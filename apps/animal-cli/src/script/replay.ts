import { isGuess, type QuestionTree } from "@goldleaf/question-tree";
import { type Round, recordRound } from "./script.ts";

/**
 * Plays a round again, on a tree that may have lost nodes since. A question keeps its answer, one
 * that is new to the round gets "no", and a right guess stays right. Returns undefined if the round had a
 * right guess and its category is now empty.
 */
export async function replayRound(tree: QuestionTree, round: Round): Promise<Round | undefined> {
  const { category, path, thing = "", question = "" } = round;
  const isRight = round.thing === undefined;
  let node = tree[category];
  if (node === null && isRight) return undefined;
  const unused = [...path];
  return recordRound(tree, category, {
    answer(text) {
      const place = unused.findIndex((asked) => asked.text === text);
      let isYes = place !== -1 && unused.splice(place, 1)[0]?.isYes === true;
      // A guess that has another after it may be wrong on the way to the right one.
      if (node && isGuess(node)) isYes = isRight && (isYes || node.no === null);
      node = (isYes ? node?.yes : node?.no) ?? null;
      return isYes;
    },
    nameThing: () => thing,
    distinguish: () => question,
  });
}
