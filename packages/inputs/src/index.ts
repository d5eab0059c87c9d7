// Learns the shape of a program's inputs and of a function's calls, makes new ones, and shrinks failing
// ones. It runs no program itself.

export {
  type Call,
  compareValues,
  isNumber,
  keyOfCall,
  keyOfValue,
  type Script,
  sizeOfScript,
  type Value,
  valuesIn,
} from "./calls/call.ts";
export { nearScripts, scriptsFor, shrinkScript } from "./calls/edits.ts";
export { keyOfScript, Usage } from "./calls/usage.ts";
export { distinct } from "./distinct.ts";
export type { Input } from "./input.ts";
export { linesOf } from "./lines.ts";
export { describeNews, distanceOf, distances, isNoFarther, isNoNewer, type News } from "./news.ts";
export type { Attempt, Budget } from "./search.ts";
export { describeShape } from "./shape/describe.ts";
export { layoutKey } from "./shape/document.ts";
export { type Hints, hintsFrom } from "./shape/hints.ts";
export { inputSize, learnShapes } from "./shape/learn.ts";
export { Shape } from "./shape/shape.ts";
export { type Guide, shrink } from "./shrink.ts";
export { inputsBeyond } from "./vary/beyond.ts";
export { candidatesFor } from "./vary/candidates.ts";
export { leastChanges } from "./vary/least-changes.ts";
export { newsFinder } from "./vary/what-is-new.ts";
