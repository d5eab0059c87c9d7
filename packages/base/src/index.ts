// Utilities that all parts of the grader share: text, paths, trees of files, hashes and errors.

export { digest, digestOfFile } from "./digest.ts";
export {
  BadSubmission,
  GraderError,
  isExpected,
  MissingTool,
  OutOfTime,
  reasonOf,
} from "./errors.ts";
export { escapeRegExp } from "./escape-regexp.ts";
export type { Files, LoadedFolder, Tree, TreeEntry } from "./files.ts";
export { groupBy } from "./group-by.ts";
export { guess } from "./guess.ts";
export { hasWord } from "./has-word.ts";
export { mapSettled, streamSettled } from "./map-settled.ts";
export { once } from "./once.ts";
export { type Content, isInside, makeFolder, realPath, shown, writeWhole } from "./paths.ts";
export { type Cell, type Edit, openSheet, readSheet, type Sheet } from "./sheet.ts";
export {
  compareNames,
  count,
  cut,
  decodeFile,
  decodeOutput,
  hasMark,
  printable,
  printableLine,
  revealing,
  splitLines,
  squeezedText,
  wellFormed,
} from "./text.ts";
export { asIso, fromEnglish, instantOf, zoneOf } from "./time.ts";
export {
  below,
  fileEntry,
  filesOf,
  isLitter,
  listFiles,
  MiB,
  maxFileMiB,
  outRecordName,
  partOf,
  readEntry,
  readTree,
  sizeOf,
  textOf,
  under,
} from "./tree.ts";
export { writeFolder, writeZip, zipOf } from "./write-tree.ts";
