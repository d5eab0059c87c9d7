// Reads source code of any of our languages into one form.

export {
  allWithin,
  argumentsOf,
  aroundOf,
  bare,
  type Code,
  calleeText,
  functionOf,
  listLike,
  receiverOf,
  remembered,
  textOf,
} from "./code.ts";
export { childrenOf, descendantsOf } from "./nodes.ts";
export { readCode } from "./read-code.ts";
export { keyIn } from "./reader.ts";
