// Decides which files, tests and inputs are secret. The import, the exports, the sandbox and the feedback all
// ask here.

export { holdsSecrets, isEverReleased, isHidden, secrecyLevel } from "./checks.ts";
export { joinTests, openPart, type TestFiles } from "./course-tests.ts";
export { exposedGoldens, exposureWarnings, judgesOnlyPartOf } from "./exposure.ts";
export {
  publicSharedFiles,
  requireNoSolution,
  whyUnreviewed,
  withoutHiddenTests,
} from "./handout.ts";
export { dataNotInStarter } from "./hidden-data.ts";
export { isHiddenPath } from "./hidden-paths.ts";
export { holdsSolution } from "./solution-copies.ts";
export { secrecyOfTests, type TestSecrecy } from "./test-files.ts";
