// Reads a source file as `Code`, with the parser of its language.

import { posix } from "node:path";
import { languageOf } from "#languages";
import type { Code } from "./code.ts";
import { cpp } from "./cpp.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { javascript } from "./javascript.ts";
import { python } from "./python.ts";
import { type Grammar, Reader } from "./reader.ts";
import { rust } from "./rust.ts";

const grammars: Record<string, Grammar | undefined> = {
  python,
  java,
  cpp,
  c: cpp,
  node: javascript,
  go,
  rust,
};

/** Undefined if the file is in no language that has a grammar here. */
export async function readCode(path: string, text: string): Promise<Code | undefined> {
  const language = languageOf(path);
  const grammar = grammars[language?.name ?? ""];
  const parser = grammar && (await language?.loadParser?.(posix.extname(path)));
  if (!language || !parser) return undefined;
  const disguised = grammar.disguise?.(text) ?? text;
  const { topNode } = parser.parse(disguised);
  const reader = new Reader({ path, text, language: language.name }, disguised, grammar);
  return reader.make("block", topNode, reader.partsOf(topNode));
}
