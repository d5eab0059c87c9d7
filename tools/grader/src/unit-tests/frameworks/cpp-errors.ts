// Reads which lines of a test file the compiler or the linker blames.

import { ownPath } from "#languages";
import type { BuildError } from "./framework.ts";

/** A line that introduces the next message, such as "In function" or "required from here". */
const introduction =
  /^(In file included from |\s+from \S.*:\d+[,:]$|\S.*: (In|At|in function) |\S.*:\d+: {3}(recursively |required |in ))/;

/** A place in a source, and what is said about it. The linker may put its own name first. */
const placed = /^(?:\S*ld: )?(\S.*?):(\d+)(?::\d+)?:(?:\(\S*\):)? +(.*)/;

const isError = (said: string) => /^((fatal )?error: |(more )?undefined reference)/.test(said);

/**
 * Lists the errors that come from a line of `file`. An error inside a template or a macro is blamed on
 * the line that uses it, since other tests may use it without an error.
 */
export function cppErrorsIn(log: string, file: string, code: string): BuildError[] {
  const source = code.split("\n");
  const lines = errorsOf(log).map((lines) => ({
    line: blamedLine(lines, file),
    log: lines.join("\n"),
  }));
  const isInTests = (error: { line?: number }): error is BuildError =>
    error.line !== undefined && !/^\s*#\s*include/.test(source[error.line - 1] ?? "");
  // If the first error is in a header itself, the later ones only follow from it.
  return lines[0] && isInTests(lines[0]) ? lines.filter(isInTests) : [];
}

/** The lines of each error, from its introduction to its last note. */
function errorsOf(log: string): string[][] {
  const errors: string[][] = [];
  let pending: string[] = [];
  for (const line of log.trimEnd().split("\n")) {
    const said = placed.exec(line)?.[3];
    if (said !== undefined && isError(said)) errors.push([...pending, line]);
    // Newer compilers show the source under an introduction too.
    else if (introduction.test(line) || (pending.length > 0 && said === undefined)) {
      pending.push(line);
      continue;
    } else errors.at(-1)?.push(...pending, line);
    pending = [];
  }
  return errors;
}

function blamedLine(lines: string[], file: string): number | undefined {
  const places = lines.flatMap((text) => {
    const [, path = "", line, said] = placed.exec(text) ?? [];
    return said === undefined ? [] : { isHere: ownPath(path) === file, line: Number(line), said };
  });
  const error = places.findIndex(({ said }) => isError(said));
  // The macros of the error itself are named before any other note, from the innermost outwards.
  const otherNote = places.findIndex(
    ({ said }, at) => at > error && !/^note: in (expansion|definition) of macro/.test(said),
  );
  const macroUses = places
    .slice(error + 1, otherNote === -1 ? undefined : otherNote)
    .filter(({ said }) => said.includes("expansion"));
  const innermostFirst = [places[error], ...macroUses, ...places.slice(0, error)];
  return innermostFirst.findLast((place) => place?.isHere)?.line;
}
