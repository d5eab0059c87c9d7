// The tools that watch a run: memory checkers, and recorders of which lines ran.

export { optimising, withCompilerOptions } from "./compiler-options.ts";
export { canRecord, coverageIn, coverageVariant, recorded } from "./coverage.ts";
export type { Instrument } from "./instrument.ts";
export { instruments } from "./instruments.ts";
