// Colours a file's lines, and finds those that are the starter's.

import { classHighlighter, highlightCode } from "@lezer/highlight";
import { diffArrays } from "diff";
import type { Section } from "#results";
import { isLongNonsense, parserFor } from "#similarity";
import type { FileView, LineView } from "./views.ts";

export function highlighted(
  path: string,
  sections: Section[],
  starter: Section[],
): FileView["sections"] {
  const isStarter = starterLines(sections, starter);
  let at = 0;
  return sections.map(({ lines, ...section }) => ({
    ...section,
    lines: (
      (!section.isProse && tokensOf(path, lines)) ||
      lines.map((line): LineView["tokens"] => [[line]])
    ).map((tokens) => ({ tokens, isStarter: isStarter[at++] || undefined })),
  }));
}

/** Undefined if the code cannot be parsed. */
function tokensOf(path: string, lines: string[]): LineView["tokens"][] | undefined {
  const [parser, code] = [parserFor(path), lines.join("\n")];
  const result: LineView["tokens"][] = [[]];
  function put(text: string, classes: string) {
    const kind = /keyword|string|comment|number|bool|typeName|className|macroName|meta/.exec(
      classes,
    )?.[0];
    const line = result.at(-1) as LineView["tokens"];
    const last = line.at(-1);
    if (last && last[1] === kind) last[0] += text;
    else line.push(kind ? [text, kind] : [text]);
  }
  try {
    if (parser === undefined || isLongNonsense(code, parser)) return undefined;
    highlightCode(code, parser.parse(code), classHighlighter, put, () => result.push([]));
    return result;
  } catch (error) {
    // Deep nesting can overflow the parser's call stack.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** For each line of all the sections, whether it stands in the starter too, apart from its indent. */
function starterLines(sections: Section[], starter: Section[]): boolean[] {
  const linesOf = (some: Section[]) =>
    some.flatMap(({ lines }) => lines.map((line) => line.trim()));
  if (starter.length === 0) return [];
  // Two long files that are nothing alike would take seconds to compare, and have little to dim.
  const parts = diffArrays(linesOf(starter), linesOf(sections), { maxEditLength: 2000 }) ?? [];
  return parts.flatMap(({ added, removed, value }) => (removed ? [] : value.map(() => !added)));
}
