// Finds the submissions in a class's download.

export type { CutOff } from "./commit-times.ts";
export { findSubmissions } from "./find-submissions.ts";
export { sameFilesAt } from "./unchanged-uploads.ts";
