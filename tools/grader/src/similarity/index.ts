// Finds the submissions of a class whose code is alike.

export { ClassComparison } from "./compare-class.ts";
export { loadParsers } from "./parsers.ts";
