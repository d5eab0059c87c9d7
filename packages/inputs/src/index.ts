// Learns the shape of a program's inputs, makes new ones, and shrinks failing ones. It runs no
// program itself.

export { distinct } from "./distinct.ts";
export type { Input } from "./input.ts";
export { linesOf } from "./lines.ts";
export type { Attempt, Budget } from "./search.ts";
export { describeShape } from "./shape/describe.ts";
export { layoutKey } from "./shape/document.ts";
export { type Hints, hintsFrom } from "./shape/hints.ts";
export { inputSize, learnShapes } from "./shape/learn.ts";
export { Shape } from "./shape/shape.ts";
export { type Guide, shrink } from "./shrink.ts";
export { candidatesFor } from "./vary/candidates.ts";
