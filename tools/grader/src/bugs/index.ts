// Finds what a class's programs get wrong in common, and which cases would catch that.

export { isCaughtOnlyByVarying, passesTheRest } from "./beyond-the-cases.ts";
export { BugStudy } from "./bug-study.ts";
export {
  type AskedQuestion,
  type EarlierQuestion,
  QuestionStudy,
  type StudentProgram,
} from "./question-study.ts";
export { StrictnessStudy } from "./too-strict.ts";
