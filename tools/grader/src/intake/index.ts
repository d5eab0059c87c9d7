// Reads one submission, from a folder, an archive or a single file.

export { openArchive } from "./archive.ts";
export {
  backupsAmong,
  distanceFromWork,
  isInBackupFolder,
  versionsByName,
  versionsByPlace,
} from "./backups.ts";
export { correctName, readExamples, readVersions } from "./examples.ts";
export { BombGuard, intakeLimits, SizeLimit } from "./limits.ts";
export {
  type File,
  type Folder,
  folderFrom,
  folderOf,
  holdsPackages,
  type Item,
  isArchive,
  onDisk,
  type Special,
} from "./listing.ts";
export { isArchiveName, isRespelling, isTestPath, resembles } from "./names.ts";
export { commandsOf, ownFiles } from "./own-files.ts";
export { personKey, studentKeys } from "./people.ts";
export { sourcesUsedBy, straySources } from "./strays.ts";
export { openPath, readSubmission, stemOf, submissionOf } from "./submission.ts";
export { submissionDigest } from "./submission-digest.ts";
export {
  absentPaths,
  expectedPaths,
  markersIn,
  markersOf,
  providedPaths,
  requiredFiles,
  wantedPaths,
} from "./wanted.ts";
export { type ReadWhole, withWholeFolder } from "./whole-folder.ts";
