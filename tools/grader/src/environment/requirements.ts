// The Python packages that an assignment lists, beside assignment.yaml or among its provided files.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, posix, resolve } from "node:path";
import {
  decodeFile,
  fileEntry,
  GraderError,
  readEntry,
  splitLines,
  type Tree,
} from "@goldleaf/base";
import { type Assignment, providedFiles } from "#model";

export interface Requirements {
  /** A requirements.txt with its includes expanded, its constraints.txt, and its wheels in wheels/. */
  files: Tree;
  /** Each package, as a name with its versions. */
  packages: string[];
  /** The lines that pip cannot install without running a package's own code. */
  fromSource: string[];
}

const fileName = "requirements.txt";
/**
 * Gradescope's sample lists gradescope-utils, for which Goldleaf has a stand-in, and subprocess32, which is
 * only for Python 2. "." is the project that students write.
 */
const notInstalled =
  /^(gradescope[-_]utils\b|subprocess32\b|(-e\s*|--editable[\s=]*)?\.\/?(\[.*\])?$)/i;
const optionIn = (line: string, short: string, long: string) =>
  new RegExp(`^(?:-${short}\\s*|--${long}[\\s=]+)(.+)`).exec(line)?.[1];

/** Only these `groups` are searched for a provided copy. A line for which `isKept` is false is left out. */
export function requirementsOf(
  assignment: Assignment,
  groups = assignment.groups,
  isKept = (_line: string) => true,
): Requirements | undefined {
  const { dir } = assignment;
  const constraints: string[] = [];
  const wheels: Tree = new Map();

  function linesOf(name: string, including: string[]): string[] {
    if (including.includes(name)) return [];
    const bytes = existsSync(resolve(dir, name))
      ? readFileSync(resolve(dir, name))
      : groups.map((group) => providedFiles(assignment, group).get(name)).find(Boolean);
    if (bytes === undefined && including.length > 0) throw notFound(including.at(-1), name);
    const other = (path: string) =>
      linesOf(posix.join(posix.dirname(name), path), [...including, name]);
    return splitLines(decodeFile(bytes ?? Buffer.alloc(0)).replace(/\\\r?\n/g, " "))
      .map((line) => line.replace(/(^|\s)#.*/, "").trim())
      .filter((line) => line !== "" && !notInstalled.test(line) && isKept(line))
      .flatMap((line) => {
        const [included, limiting] = [
          optionIn(line, "r", "requirement"),
          optionIn(line, "c", "constraint"),
        ];
        if (included) return other(included);
        if (!limiting) return withOwnWheels(line, name);
        constraints.push(...other(limiting));
        return "-c constraints.txt";
      });
  }

  /** No other file of the instructor's is taken, since students' programs can read all that is installed. */
  function withOwnWheels(line: string, listName: string): string {
    const folder = optionIn(line, "f", "find-links");
    const [, path = "", rest = ""] = /^(?:-e\s*)?(\S+)(.*)/.exec(line) ?? [];
    const isLocal = (word: string) =>
      !word.includes("://") && /^(?!-)\S*(\/|\.(whl|gz|zip)$)/.test(word);
    if (folder === undefined ? !isLocal(path) : folder.includes("://")) return line;
    const place = resolve(dir, folder ?? path);
    if (!existsSync(place)) throw notFound(listName, folder ?? path);
    if (folder === undefined && !path.endsWith(".whl"))
      throw new GraderError(
        `${listName} names ${path}, but Goldleaf takes a package of your own only as a wheel. Make one with \`pip wheel --no-deps ${path}\`, and name that file.`,
      );
    const paths =
      folder === undefined ? [place] : readdirSync(place).map((name) => join(place, name));
    for (const wheel of paths.filter((file) => file.endsWith(".whl")))
      wheels.set(`wheels/${basename(wheel)}`, readEntry(wheel));
    return folder === undefined ? `wheels/${basename(path)}${rest}` : "--find-links wheels";
  }

  const lines = linesOf(fileName, []);
  const named = lines
    .filter((line) => /^([^-]|-e|--editable)/.test(line))
    .map((line) => line.replace(/\s+--hash.*/, ""));
  if (named.length === 0) return undefined;
  const textOf = (some: string[]) => fileEntry(`${some.join("\n")}\n`);
  const isWheel = (line: string) => /\.whl(#|\s|$)/.test(line);
  return {
    files: new Map([
      [fileName, textOf(lines)],
      ...(lines.includes("-c constraints.txt")
        ? [["constraints.txt", textOf(constraints)] as const]
        : []),
      ...wheels,
    ]),
    packages: named.map((line) =>
      line.endsWith(".whl")
        ? basename(line).split("-", 2).join("==")
        : (/#egg=([\w.-]+)/.exec(line)?.[1] ?? line),
    ),
    fromSource: named.filter((line) => line.includes("://") && !isWheel(line)),
  };
}

const notFound = (list: string | undefined, path: string) =>
  new GraderError(`${list} names ${path}, which does not exist`);
