// A `Program` makes its builds, and runs jobs on them.

export { isCompiled } from "./binaries.ts";
export type { Build, Variant } from "./build.ts";
export { type BuildOnce, requireBuilt, sharedBuilds } from "./build-once.ts";
export { withoutLeftovers } from "./leftovers.ts";
export { referenceLimits, runLimits, shellLimits } from "./limits.ts";
export { overlay, withProvided } from "./overlay.ts";
export {
  type Partner,
  Program,
  type Recipe,
  type RunChoices,
  shellJob,
  withArguments,
} from "./program.ts";
