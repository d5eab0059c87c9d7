import { join } from "node:path";

/**
 * A path inside tools/grader. This file must stay directly in src/: the bundle lies directly in
 * dist/, so the same step up works from the source and from the bundle.
 */
export const inGraderFolder = (...path: string[]): string => join(__dirname, "..", ...path);
