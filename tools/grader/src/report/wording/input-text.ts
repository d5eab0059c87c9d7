// An input, as the text that every format shows.

import { cut, decodeOutput, splitLines, wellFormed } from "@goldleaf/base";
import type { Input } from "@goldleaf/inputs";
import { join as joinWords } from "shlex";
import type { Evidence, Failure } from "#model";
import { labelOf } from "./names.ts";

/** Each part of an input, with its title. Arguments that only name its files go without saying. */
export function inputsOf({
  args,
  files,
  stdin,
  dialogue,
  run,
}: Pick<Evidence, "args" | "files" | "stdin" | "dialogue" | "run">): [string, string][] {
  const parts = Object.entries(files);
  if (args.some((arg) => !Object.hasOwn(files, arg))) parts.unshift(["arguments", joinWords(args)]);
  if (run !== undefined) parts.unshift(["command", run]);
  if (stdin !== "") parts.push([dialogue ? "The judge's input" : "Input", stdin]);
  return parts;
}

/** The title of a golden that is something to look for. */
export const soughtTitle = ({ sought }: Evidence): string =>
  sought === "pattern" ? "It should match this regular expression" : "It should contain";

/** A whole input as text. */
export const inputText = ({ args, files, stdin }: Input) => {
  const textOf = (bytes: Buffer) => wellFormed(decodeOutput(bytes));
  return {
    stdin: textOf(stdin),
    files: Object.fromEntries([...files].map(([name, bytes]) => [name, textOf(bytes)])),
    args,
  };
};

/** An input, a test or a list of calls on one short line. With `isBare`, stdin alone gets no title. */
export function glanceAt(failure: Failure, { isBare = false } = {}): string {
  if (failure.kind === "test") return labelOf(failure);
  if (failure.kind === "calls") return cut(failure.source.replace(/;?\n/g, "; "), 120);
  const input = inputText(failure.testCase.input);
  const parts = inputsOf(input).map(([name, text], _, all) => {
    const lines = splitLines(text.slice(0, 200)).map((line) => line.trim());
    const title = isBare && all.length === 1 && input.stdin !== "" ? "" : `${name}: `;
    return `${title}${lines.join(" ⏎ ") || "(empty)"}`;
  });
  return cut(parts.join("  |  "), 120) || "(an empty input)";
}
