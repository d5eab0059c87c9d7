// Reading what compilers and programs print about themselves.
import { cut, decodeOutput, splitLines } from "@goldleaf/base";
import type { Missing } from "./language.ts";

const maxLogLines = 20;

/** Makes the paths in a compiler's or a program's messages relative to the submission again. */
export const withoutScratchPaths = (text: string): string =>
  text.replace(/(?<![\w./-])(?:\/[\w.-]+){0,9}\/(?:run|goldleaf-\w{16})\/work\//g, "");

const errorWords =
  /\berror(\[E\d+\])?:|^\S+\.go:\d+:\d+: |undefined reference|multiple definition|\*\*\*|^Traceback/i;
const failureWords = /\bFAIL(ED|URES?)?\b|^ *not ok\b|Assertion|^Exception in thread|^ *[✗✖✘]/;

/**
 * Cuts a log down to the lines around its first error, since later errors mostly follow from that one. If
 * there is no error, it keeps the last lines.
 */
export function firstErrors(log: Buffer): string {
  const lines = splitLines(withoutScratchPaths(decodeOutput(log)));
  const isError = (line: string) =>
    [errorWords, failureWords].some((words) => words.test(line.slice(0, 500)));
  const error = lines.findIndex(isError);
  // A compiler names the function on the line before, and a traceback says what happened last.
  const end = lines[error]?.startsWith("Traceback")
    ? lines.findIndex((line, at) => at > error && /^\S/.test(line))
    : -1;
  const wanted =
    error === -1 ? lines.length - maxLogLines : Math.max(error - 1, end + 1 - maxLogLines);
  const start = Math.max(0, wanted);
  const kept = lines.slice(start, start + maxLogLines).map((line) => cut(line.trimEnd(), 240));
  const rest = lines.length - start - kept.length;
  return [...kept, ...(rest > 0 ? [`… and ${rest} more lines`] : [])].join("\n");
}

/** A compiler's first error with its place, or what a linker could not find. */
export function compilerError(log: string): string | undefined {
  const found =
    /^\S+:\d+: (?:fatal )?error: .*|(?<=^|^\.\/)\w\S*\.go:\d+:\d+: .*|undefined reference to .*|^(error.*)\n *--> (\S+)/m.exec(
      log,
    );
  // Rust gives the place on the line after the error.
  return found?.[2] ? `${found[2]}: ${found[1]}` : found?.[0];
}

/** The start and the end of an output, in lines short enough for any pattern to search quickly. */
export function searchable(output: Buffer): string {
  const edge = 32_768;
  const parts =
    output.length > 2 * edge ? [output.subarray(0, edge), output.subarray(-edge)] : [output];
  const lines = parts.flatMap((part) => decodeOutput(part).split("\n"));
  return withoutScratchPaths(lines.map((line) => line.slice(0, 500)).join("\n"));
}

/** The first group of each match of `pattern`. */
export const namesIn = (output: string, pattern: RegExp): string[] =>
  [...output.matchAll(pattern)].map(([, name = ""]) => name);

/** What each match of `pattern` says is missing. Its groups are `name`, and perhaps `reporter`. */
export const missingIn = (output: string, kind: Missing["kind"], pattern: RegExp): Missing[] =>
  [...output.matchAll(pattern)].map(({ groups }) => ({
    name: groups?.name ?? "",
    kind,
    reporter: groups?.reporter,
  }));
