// Finds the declarations in a C++ file. The grammar cannot follow the frameworks' macros, so it is used
// only to find comments, strings and directives. The declarations are then separated by matching
// brackets.

import { descendantsOf } from "#syntax";
import type { Declaration, Outliner } from "./declaration.ts";

export const outlineCpp: Outliner = (top, code) => {
  const characters = code.split("");
  for (const { from, to } of descendantsOf(top, /Comment$|String$|^CharLiteral$/))
    characters.fill(" ", from, to);
  const bare = characters
    .join("")
    .replace(/^[ \t]*#(?:.*\\\r?\n)*.*/gm, (directive) => " ".repeat(directive.length));
  return [...spansIn(bare)].map(([from, to]) => ({
    from,
    to,
    ...describe(bare.slice(from, to), code.slice(from, to)),
  }));
};

/**
 * Yields where each declaration starts and ends. A declaration inside a namespace counts as a top-level
 * one.
 */
function* spansIn(bare: string): Generator<[number, number]> {
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of bare.matchAll(/[(){};]/g)) {
    const text = depth <= 1 ? bare.slice(start, index) : "";
    const isNamespace =
      mark === "{" && /^\s*((inline\s+)?namespace\b[\s\w:]*|extern\s*)$/.test(text);
    if (depth === 0 && (isNamespace || mark === "}")) {
      start = index + 1;
      continue;
    }
    depth += "({".includes(mark) ? 1 : mark === ";" ? 0 : -1;
    // A class and a variable go on to their semicolon, but a function ends with its body.
    const isEnd =
      mark === ";" || (mark === "}" && !/^\s*[;,{]/.test(bare.slice(index + 1, index + 200)));
    if (depth > 0 || !isEnd) continue;
    yield [start + bare.slice(start).search(/\S/), index + 1];
    start = index + 1;
  }
}

function describe(bare: string, code: string): Omit<Declaration, "from" | "to"> {
  const wordsIn = (text: string) => text.match(/(?<![\w.]|->)[A-Za-z_]\w*/g) ?? [];
  const [, macro, args = ""] = /^([A-Z_]+)\s*\(([^{;]*)/.exec(bare) ?? [];
  if (macro) {
    const title = /^[^{]*?"((?:\\.|[^"\\])*)"/.exec(code)?.[1]?.replace(/\\(.)/g, "$1");
    const [suite = "", name = ""] = wordsIn(args);
    const body = bare.slice(macro.length + args.length);
    const isTitled = /CASE|SCENARIO/.test(macro);
    // The words of `TEST(Suite, name)` only name the test.
    const named = isTitled || !bare.endsWith("}") ? wordsIn(args) : macro === "TEST" ? [] : [suite];
    const uses = new Set([...named, ...wordsIn(body)]);
    return isTitled ? { names: [], uses, title } : { names: [], uses, path: [suite, name] };
  }
  const head = bare.replace(/^template\s*<[^>]*>/, "").split(/[({=;[]|(?<!:):(?!:)/)[0] ?? "";
  const name = /(\w+)\s*(final\s*)?$/.exec(head)?.[1];
  const names = name === undefined || /^\s*using\s+namespace\b/.test(head) ? [] : [name];
  return { names, uses: new Set(wordsIn(bare)), isImplicit: name === "main" };
}
