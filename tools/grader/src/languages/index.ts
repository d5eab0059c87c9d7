// What Goldleaf knows of each programming language. Nothing here runs a program.

export { citedLines } from "./cited-lines.ts";
export { compilerNames, compilerWrapper, includeOptions } from "./compilers.ts";
export { patternsFor } from "./entry-point.ts";
export {
  allEndingsOf,
  codeOf,
  endingOf,
  isCacheFolder,
  isGeneratedFolder,
  isLibraryName,
  isManifest,
  languageOf,
  marksEnvironment,
  withoutNotepadEnding,
} from "./file-names.ts";
export { warmGoCache } from "./go.ts";
export { classNameOf, packageIn } from "./java-packages.ts";
export type { FailedSubmission, Language, OfferedLanguage } from "./language.ts";
export {
  adviceOnError,
  asksForInput,
  envToExposeRandomness,
  envToRepeat,
  envToUnbuffer,
  explainByLanguage,
  isLibraryFrame,
  languageEnv,
  languageNames,
  languages,
  offeredLanguages,
  offlineAdvice,
  packageOf,
  prepareSource,
  printsCaughtErrors,
  quirksToRemove,
  readAbsentPackages,
  readError,
  readMissing,
  readNotFound,
  readStack,
  readUnparsed,
  usualTools,
  wrappedNames,
  wrappersFor,
} from "./languages.ts";
export { compilerError, firstErrors, namesIn, searchable, withoutScratchPaths } from "./logs.ts";
export {
  filesForNotebooks,
  isNotebookLoader,
  loadedNotebooks,
  moduleFileOf,
  notebooksToLoad,
} from "./notebook-loader.ts";
export { cellsOfNotebook } from "./notebooks.ts";
export { frameIn, ownFrames, ownPath, shortName } from "./own-frames.ts";
export { filesUsedBy, namesFile } from "./references.ts";
export { manifestKey, readPanic, rustc } from "./rust.ts";
