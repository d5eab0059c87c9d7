// Judges an outcome against a golden, and reads the results of unit tests. Nothing here runs a
// program.

export { diffOfExcerpts } from "./diff-of-excerpts.ts";
export { excerpt, maxExcerpt } from "./excerpt.ts";
export { goldenMistakes, patternMatchesNoGolden } from "./golden-mistakes.ts";
export { judge, judgeOutputs, notWritten } from "./judge.ts";
export { judgeBuild } from "./judge-build.ts";
export { judgeDialogue } from "./judge-dialogue.ts";
export { judgeEnding, wantedExitCode } from "./judge-ending.ts";
export {
  feedbackFolder,
  hasAccepted,
  hasGivenVerdict,
  judgeReply,
  replyFiles,
} from "./judge-reply.ts";
export { modes } from "./modes.ts";
export {
  actualOutput,
  allowsOtherAnswers,
  checkedOutput,
  expectsSomething,
  goldenUnits,
  hasPartGoldens,
  isJudgedByProgram,
  isStream,
  judgedOutputs,
  picksPieces,
  rulesFor,
  showsSomething,
} from "./outputs.ts";
export { readCatch2 } from "./test-results/catch2.ts";
export { readTestResults, type TestResults } from "./test-results/formats.ts";
export { unitsOf } from "./units.ts";
