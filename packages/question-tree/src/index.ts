export { FormatError, parseTree, type SavedTree, serializeTree } from "./format.ts";
export { type Player, playRound, type RoundResult } from "./round.ts";
export {
  type Category,
  categories,
  emptyTree,
  isGuess,
  type QuestionNode,
  type QuestionTree,
} from "./tree.ts";
