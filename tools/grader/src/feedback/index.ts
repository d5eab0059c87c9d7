// Explains a run that is already scored: evidence, the smallest input, suspect lines, `Try it`
// commands.

export { type ExplainRequest, explain } from "./explain.ts";
export type { ExplainedFailure } from "./explain-one-failure.ts";
export { onStudentMachine } from "./try-it/on-student-machine.ts";
export { onThisMachine } from "./try-it/on-this-machine.ts";
export type { ReproduceTarget } from "./try-it/target.ts";
