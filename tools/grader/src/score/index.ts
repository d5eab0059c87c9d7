// Turns weights, credits and marks into points. Nothing else adds points.

export { sumOf, withFinalScore } from "./final-score.ts";
export { rubricMark } from "./rubric.ts";
export { fullMarks, type GroupResults, scoreResults, twoDecimals } from "./score.ts";
