import { basename } from "node:path";
import { cut, type Tree } from "@goldleaf/base";
import { searchable } from "./logs.ts";

const maxCited = 3;

/** Quotes the first lines of `files` that an output points to. None of the output's own text is included. */
export function citedLines(output: Buffer, files: Tree): string {
  const byName = new Map([...files.keys()].map((path) => [basename(path), path]));
  const cited = new Set<string>();
  // Compilers and most runtimes write `name:12`, and Python `"name", line 12`.
  for (const [, name = "", number] of searchable(output).matchAll(
    /(?<![\w.-])([\w-]+(?:\.\w+)+)(?::|", line )(\d+)/g,
  )) {
    const path = byName.get(name) ?? "";
    const entry = files.get(path);
    const code = entry?.kind === "file" && entry.bytes.toString().split("\n")[Number(number) - 1];
    if (code && cited.add(`${path}:${Number(number)}: ${cut(code.trim(), 160)}`).size === maxCited)
      break;
  }
  return [...cited].join("\n");
}
