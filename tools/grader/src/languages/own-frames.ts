import { posix } from "node:path";
import { cut, type Tree } from "@goldleaf/base";
import type { Frame } from "#model";
import { codeOfCell } from "./notebooks.ts";

const maxFrames = 3;

/** The path within the submission. Builds and runs happen in a folder named `work`. */
export function ownPath(path: string): string {
  const whole = posix.normalize(path);
  return /\/(?:run|goldleaf-\w+)\/work\/(.*)/.exec(whole)?.[1] ?? whole;
}

/** A place with its line of source. Undefined if the file is not one of `tree`. */
export function frameIn(tree: Tree, place: string, line: number): Frame | undefined {
  const [, path = place, number] = /^(.*\.ipynb)\[(\d+)\]$/.exec(place) ?? [];
  const cell = number ? Number(number) : undefined;
  // Java names a file without its folder.
  const alike = tree.has(ownPath(path))
    ? []
    : [...tree.keys()].filter((other) => other.endsWith(`/${path}`));
  const file = alike.length === 1 ? (alike[0] as string) : ownPath(path);
  const entry = tree.get(file);
  if (entry?.kind !== "file") return undefined;
  const text = cell ? codeOfCell(entry.bytes, cell) : entry.bytes.toString();
  return {
    file,
    ...(cell && { cell }),
    line,
    code: cut(text.split("\n")[line - 1]?.trim() ?? "", 120),
  };
}

/** The first frames of a stack that lie in the submission's own files. */
export function ownFrames(stack: Frame[], tree: Tree): Frame[] {
  const frames = new Map<string, Frame>();
  for (const { file, line, function: name } of stack) {
    const frame = frames.size < maxFrames && frameIn(tree, file, line);
    if (frame)
      frames.set(`${frame.file}:${frame.cell}:${line}`, {
        ...frame,
        function: name && shortName(name),
      });
  }
  return [...frames.values()];
}

/** The frames that `pattern` finds, by its groups `file`, `line` and perhaps `name`. */
export const framesIn = (text: string, pattern: RegExp): Frame[] =>
  [...text.matchAll(pattern)].map(({ groups: { file = "", line, name } = {} }) => ({
    file,
    line: Number(line),
    function: name && `${name}()`,
  }));

/** A function's name without its parameters. */
export const shortName = (name: string): string =>
  cut(name.replace(/\[abi:\w+\]/g, "").replace(/(?<!operator)\(.*/, "()"), 80);
