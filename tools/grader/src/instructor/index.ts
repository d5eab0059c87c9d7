// Runs the instructor's own commands: the reference, generators, validators and judges.

export { type AskOptions, answerTo, askReference, outputsOf, type Refusal } from "./answer.ts";
export { generateInputs } from "./generate.ts";
export { InstructorCommands } from "./instructor-commands.ts";
export { askForSmaller } from "./smaller.ts";
