// Recognizes backups, editors' copies and an IDE's build output, so that none of them is graded in
// place of the student's work.

import { posix } from "node:path";
import { groupBy, hasWord } from "@goldleaf/base";

const sureWords = "back ?ups?|bak|old|older|orig|original|previous|prev";
const backupWords = `${sureWords}|archived?|copy`;

/** Whether nobody would keep their latest work in a folder of this name. */
export const isSureBackupFolder = (name: string): boolean =>
  name.startsWith(".") || hasWord(name, sureWords);

/** Whether a folder of this name usually holds copies of the work, or what a tool has made of it. */
export const isBackupFolder = (name: string): boolean =>
  isSureBackupFolder(name) ||
  hasWord(name, backupWords) ||
  /^(cmake-build-.*|CMakeFiles|build|out|dist|target|x64|Debug|Release)$/.test(name);

/**
 * Whether the path is in a backup folder. A folder that holds one of the `asked` paths never counts as
 * one, whatever its name.
 */
export const isInBackupFolder = (path: string, asked: string[]): boolean =>
  foldersOf(path).some(
    (name) => isBackupFolder(name) && !asked.some((other) => foldersOf(other).includes(name)),
  );

const foldersOf = (path: string) => path.split("/").slice(0, -1);

const versionMark = new RegExp(
  String.raw`(?:[ ._-]*(?:${backupWords}|new|final|fixed|working|v?\d+|\(\d+\)))+$|^(?:copy of |(?:old|backup)[ _-]*)`,
  "gi",
);

/**
 * Maps each file whose name marks it as another version to its original, such as `list_old.c` to
 * `list.c`.
 */
export function versionsByName(paths: string[], asked: string[]): Map<string, string> {
  const all = new Map(paths.map((path) => [path.toLowerCase(), path]));
  return new Map(
    paths.flatMap((path) => {
      const { dir, name, ext } = posix.parse(path);
      const original = all.get(posix.join(dir, name.replace(versionMark, "") + ext).toLowerCase());
      return original && original !== path && !asked.includes(path) ? [[path, original]] : [];
    }),
  );
}

/**
 * The `paths` that are in a backup folder, or are named like another version of a file. The `asked`
 * paths never count.
 */
export const backupsAmong = (paths: string[], asked: string[]): Set<string> => {
  const versions = versionsByName(paths, asked);
  return new Set(paths.filter((path) => versions.has(path) || isInBackupFolder(path, asked)));
};

/**
 * Returns a function that counts the steps from a file's folder to the nearest folder that holds an
 * `asked` file.
 */
export function distanceFromWork(paths: string[], asked: string[]): (path: string) => number {
  const outside = paths
    .filter((path) => !isInBackupFolder(path, asked))
    .sort((a, b) => foldersOf(a).length - foldersOf(b).length);
  const folders = asked.flatMap((path) => {
    const isNamesake = (other: string) => posix.basename(other) === posix.basename(path);
    const kept = paths.includes(path) ? path : outside.find(isNamesake);
    return kept === undefined ? [] : posix.dirname(`/${kept}`);
  });
  const steps = (from: string, to: string) =>
    posix.relative(from, to).split("/").filter(Boolean).length;
  return (path) =>
    Math.min(
      ...(folders.length > 0 ? folders : ["/"]).map((from) =>
        steps(from, posix.dirname(`/${path}`)),
      ),
    );
}

/**
 * Maps each file to the file of the same name that is nearest to the work, if there is a nearer one,
 * such as `attempt1/list.c` to `list.c`.
 */
export function versionsByPlace(paths: string[], asked: string[]): Map<string, string> {
  const distance = distanceFromWork(paths, asked);
  return new Map(
    [...groupBy(paths, (path) => posix.basename(path)).values()].flatMap((namesakes) => {
      const [nearest = "", ...others] = namesakes.sort((a, b) => distance(a) - distance(b));
      return others
        .filter((path) => distance(path) > distance(nearest))
        .map((path) => [path, nearest] as const);
    }),
  );
}
