// Works out the language and the main file of a package's submission or validator.
import { posix } from "node:path";
import { filesOf, type Tree } from "@goldleaf/base";
import { type OfferedLanguage, offeredLanguages } from "#languages";

export const sourcesOf = (tree: Tree, { endings }: OfferedLanguage): string[] =>
  [...tree.keys()].filter((path) => endings.includes(posix.extname(path)));

/**
 * The program's language. Returns undefined if it is in none of ours, or in several. Python 2 is not
 * one of ours.
 */
export function soleLanguageOf(tree: Tree): OfferedLanguage | undefined {
  const found = offeredLanguages.filter((language) => sourcesOf(tree, language).length > 0);
  const isPython2 = [...filesOf(tree).values()].some((bytes) =>
    /^#!.*python2/.test(bytes.toString("latin1", 0, 100)),
  );
  return found.length === 1 && !isPython2 ? found[0] : undefined;
}

/** Finds the source file where the program starts, by its name or, in C and C++, by its `main`. */
export function markedEntry(tree: Tree, language: OfferedLanguage): string | undefined {
  const sources = sourcesOf(tree, language);
  const files = filesOf(tree);
  const definesMain = (path: string) =>
    /^\s*(int|signed)\s+main\s*\(/m.test(files.get(path)?.toString() ?? "");
  return (
    sources.find((path) => path === "__main__.py") ??
    sources.find((path) => /^main\.[^.]+$/i.test(path)) ??
    sources.find(definesMain)
  );
}

export function entryOf(tree: Tree, language: OfferedLanguage): string | undefined {
  const sources = sourcesOf(tree, language);
  return sources.length === 1 ? sources[0] : markedEntry(tree, language);
}

/** The same files, with each source's ending made the usual one: a.cc becomes a.cpp. */
export function withUsualEndings(tree: Tree, language: OfferedLanguage): Tree {
  const sources = sourcesOf(tree, language);
  const usual = (path: string) => path.replace(/\.[^.]+$/, posix.extname(language.mainFile));
  return new Map(
    [...tree].map(([path, entry]) => [sources.includes(path) ? usual(path) : path, entry]),
  );
}
