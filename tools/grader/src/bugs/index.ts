// Finds what a class's programs get wrong in common, and which cases would catch that.

export { isCaughtOnlyByVarying, passesTheRest } from "./beyond-the-cases.ts";
export { BugStudy } from "./bug-study.ts";
export {
  type EarlierQuestion,
  type Finding,
  QuestionStudy,
  type Student,
} from "./question-study.ts";
export { StrictnessStudy } from "./too-strict.ts";
