// What Goldleaf knows of each learning system, a folder each, and what they have in common.

export { type FeedbackZip, feedbackZip } from "./feedback-zip.ts";
export { type Filled, type FillOptions, fillGradebook } from "./fill-gradebook.ts";
export type { Gradebook } from "./gradebook-format.ts";
export {
  filesForGradescope,
  gradescopeBundle,
  gradescopeCeilings,
  gradescopeSettings,
} from "./gradescope/autograder.ts";
export { metadataName, readMetadata } from "./gradescope/metadata.ts";
export { renderGradescope } from "./gradescope/results-file.ts";
export { withoutBlanks } from "./gradescope/without-blanks.ts";
export { requireSameSystem, withTimes } from "./match-gradebook.ts";
export { readGradebook } from "./read-gradebook.ts";
export { type Listing, type Roster, rosterOf } from "./roster.ts";
export { isDownloadEntry, readDownload, systemOf } from "./systems.ts";
