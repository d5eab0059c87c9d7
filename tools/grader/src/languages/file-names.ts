// What the languages can tell from the name of a file or a folder.

import { posix } from "node:path";
import { decodeFile } from "@goldleaf/base";
import type { Language } from "./language.ts";
import { languages } from "./languages.ts";

export const allEndingsOf = ({ endings, otherEndings = [] }: Language): string[] => [
  ...endings,
  ...otherEndings,
];

const byEnding = new Map(
  languages.flatMap((language) => allEndingsOf(language).map((ending) => [ending, language])),
);

/** The language of a source file. Undefined for any other file. */
export function languageOf(path: string): Language | undefined {
  const ending = posix.extname(path);
  return (
    byEnding.get(ending) ??
    byEnding.get(ending.toLowerCase()) ??
    languages.find(({ fileNames }) => fileNames?.test(path))
  );
}

/**
 * A file's ending in lower case, with its dot. `main.py.txt`, as Notepad saves it, counts as
 * `main.py`. A language's rarer endings count as its usual one, such as `.cc` as `.cpp`.
 */
export function endingOf(name: string): string {
  const ending = posix.extname(withoutNotepadEnding(name)).toLowerCase();
  return languages.find(({ endings }) => endings.includes(ending))?.endings[0] ?? ending;
}

const generatedFolders = new Set(languages.flatMap((language) => language.generatedFolders ?? []));

/** Whether a package manager or an interpreter fills folders of this name. */
export const isGeneratedFolder = (name: string): boolean =>
  generatedFolders.has(name.toLowerCase());

/** Whether merely running a program can make a folder of this name. */
export const isCacheFolder = (name: string): boolean =>
  languages.some(({ cacheFolder }) => cacheFolder === name);

/** Whether a file or folder of this name marks the folder around it as a virtual environment. */
export const marksEnvironment = (name: string): boolean =>
  languages.some(({ environmentMarkers }) => environmentMarkers?.includes(name));

/** Whether a file of this name marks the top of a project. */
export const isManifest = (name: string): boolean =>
  languages.some(({ manifests }) => manifests?.includes(name));

/** Whether a file or folder of this name is a well-known library. */
export const isLibraryName = (name: string): boolean =>
  /^(vendor|third[_-]?party)$/i.test(name) ||
  languages.some(({ libraryNames }) => libraryNames?.test(name));

/** The code that a source file holds, as text. */
export function codeOf(path: string, bytes: Buffer): string {
  const text = decodeFile(bytes);
  return languageOf(path)?.codeIn?.(path, text) ?? text;
}

/** Gives `main.py` for `main.py.txt`, as Notepad saves it. */
export const withoutNotepadEnding = (name: string): string => name.replace(/(\.\w+)\.txt$/i, "$1");
