// Finds where a program starts, so that `language` can choose its commands.
import { posix } from "node:path";
import { quote } from "shlex";

/** The path of the one file among `files` that has the `ending` and can start the program. */
export function entryPoint(
  files: Map<string, string>,
  ending: RegExp,
  start: RegExp,
): string | undefined {
  const found = [...files]
    .filter(([path, code]) => ending.test(path) && start.test(code))
    .map(([path]) => path);
  return found.length === 1 ? found[0] : undefined;
}

/**
 * Chooses the file to run, in a language where any file can be run. That is the only source file, or else
 * the one called main, or else the only one whose code matches `start`.
 */
export function scriptToRun(
  files: Map<string, string>,
  ending: RegExp,
  start: RegExp,
): string | undefined {
  return (
    entryPoint(files, ending, /^/) ??
    [...files.keys()].find((path) => ending.test(path) && /^main$/i.test(posix.parse(path).name)) ??
    entryPoint(files, ending, start)
  );
}

/** Makes patterns such as `src/*.c` for these files, so that a student may add a file beside them. */
export const patternsFor = (paths: string[]): string =>
  [...new Set(paths.map((path) => `${folderPrefix(path)}*${posix.extname(path)}`))].join(" ");

const folderPrefix = (path: string) => (path.includes("/") ? `${quote(posix.dirname(path))}/` : "");
