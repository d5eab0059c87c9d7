// Finds what a class's programs get wrong in common, and which cases would catch that.

export { isCaughtOnlyByVarying } from "./beyond-the-cases.ts";
export { BugStudy } from "./bug-study.ts";
export { ClassEvidence } from "./class-evidence.ts";
export { StrictnessStudy } from "./too-strict.ts";
