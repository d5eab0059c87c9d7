// Finds the submissions of a class whose code is alike.

export { ClassComparison } from "./compare-class.ts";
export { isLongNonsense } from "./nonsense.ts";
export { loadParsers, parserFor } from "./parsers.ts";
