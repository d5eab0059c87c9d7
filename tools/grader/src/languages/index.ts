// What Goldleaf knows of each programming language. Nothing here runs a program.

export { citedLines } from "./cited-lines.ts";
export { compilerNames, compilerWrapper } from "./compilers.ts";
export {
  allEndingsOf,
  endingOf,
  isCacheFolder,
  isGeneratedFolder,
  isLibraryName,
  languageOf,
  marksEnvironment,
} from "./file-names.ts";
export type { FailedHandIn, OfferedLanguage } from "./language.ts";
export {
  envToExposeRandomness,
  envToRepeat,
  envToUnbuffer,
  explainByLanguage,
  isLibraryFrame,
  languageEnv,
  languageNames,
  languages,
  offeredLanguages,
  packageOf,
  prepareSource,
  printsCaughtErrors,
  quirksToRemove,
  readError,
  readMissing,
  readNotFound,
  readStack,
  readUnparsed,
  usualTools,
  wrappedNames,
  wrappersFor,
} from "./languages.ts";
export { compilerError, firstErrors, searchable, withoutScratchPaths } from "./logs.ts";
export { frameIn, ownFrames, ownPath, shortName } from "./own-frames.ts";
export { filesUsedBy, namesFile } from "./references.ts";
