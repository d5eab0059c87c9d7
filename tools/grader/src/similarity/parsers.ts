import type { Parser } from "@lezer/common";
import { allEndingsOf, endingOf, languages } from "#languages";

let byEnding: Map<string, Parser> | undefined;

/** Call this before `parserFor`. The grammars take a while to set up, so they are loaded only on demand. */
export async function loadParsers(): Promise<void> {
  const loaded = new Map<string, Parser>();
  for (const language of languages) {
    for (const ending of allEndingsOf(language)) {
      if (language.loadParser) loaded.set(ending, await language.loadParser(ending));
    }
  }
  byEnding = loaded;
}

/** Undefined for a file in no language that can be compared. */
export function parserFor(path: string): Parser | undefined {
  if (byEnding === undefined) throw new Error("loadParsers has not been called");
  return byEnding.get(endingOf(path));
}
