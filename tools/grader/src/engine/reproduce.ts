// The shell line that repeats a failing run on the student's own machine.
import { mkdirSync } from "node:fs";
import { join, posix } from "node:path";
import { join as joinWords, quote } from "shlex";
import type { Case, Input } from "../assignment/model.ts";
import { digest } from "../base/digest.ts";
import { writeWhole } from "../base/paths.ts";
import { cacheFolder } from "../run/cache.ts";

/** Puts an input where a command will find it: its folder, and the steps that must come first. */
export type Reproduce = (input: Input) => { dir: string; steps: string[] } | undefined;

const filesOf = ({ files, stdin }: Input) =>
  stdin.length > 0 ? [...files, ["stdin", stdin] as const] : [...files];

/** For a student at this machine. The input goes beside the cache: their folder is never changed. */
export const saveInput =
  (steps: string[]): Reproduce =>
  (input) => {
    const dir = join(cacheFolder(), "failing", digest(input).slice(0, 8));
    try {
      mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
      for (const [name, bytes] of filesOf(input)) writeWhole(join(dir, name), bytes);
      return { dir, steps };
    } catch {
      const spelt = spellInput(input);
      return spelt && { ...spelt, steps: [...steps, ...spelt.steps] };
    }
  };

const maxSpeltBytes = 2000;

/** For a student elsewhere: the command itself writes the input into ./failing. */
export const spellInput: Reproduce = (input) => {
  const files = filesOf(input);
  const size = files.reduce((sum, [, bytes]) => sum + bytes.length, 0);
  if (size > maxSpeltBytes) return undefined;
  const folders = new Set(files.map(([name]) => posix.dirname(`failing/${name}`)));
  const writes = files.map(
    ([name, bytes]) => `printf ${format(bytes)} > ${quote(`failing/${name}`)}`,
  );
  return {
    dir: "failing",
    steps: files.length > 0 ? [`mkdir -p ${joinWords([...folders])}`, ...writes] : [],
  };
};

/** A format that makes printf write just these bytes, in any shell. */
function format(bytes: Buffer): string {
  const octal = (char: string) => `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`;
  const text = bytes.toString("latin1").replace(/^-|[^\n -~]|['\\%!]/g, octal);
  return `'${text.replaceAll("\n", "\\n")}'`;
}

export interface Recipe {
  build?: string;
  run: string[];
  /** An output other than stdout, to print afterwards. */
  show?: string;
}

export function commandFor({ input, expected }: Case, recipe: Recipe, reproduce: Reproduce) {
  const place = reproduce(input);
  if (place === undefined) return undefined;
  const saved = (name: string) => posix.join(place.dir, name);
  const stdin = input.stdin.length > 0 ? ` < ${quote(saved("stdin"))}` : "";
  const written = [...expected.keys()].filter((name) => name !== "stdout");
  const steps = [...place.steps, ...(recipe.build ? [recipe.build] : [])];

  if (written.length === 0 && [...input.files.keys()].every((name) => input.args.includes(name))) {
    const args = input.args.map((arg) => (input.files.has(arg) ? saved(arg) : arg));
    return [...steps, joinWords([...recipe.run, ...args]) + stdin].join(" && ");
  }
  // The program works on files in its own folder, so it runs in a copy, where it harms none.
  const inCopy = [
    "t=$(mktemp -d)",
    ...(recipe.run[0]?.startsWith("/") ? [] : ['cp -R . "$t"']),
    'cd "$t"',
    ...(written.length > 0 ? [`rm -f ${joinWords(written)}`] : []),
    ...(input.files.size > 0 ? [`cp -R ${quote(`${place.dir}/.`)} .`] : []),
    joinWords([...recipe.run, ...input.args]) + stdin,
    ...(recipe.show ? [`cat ${quote(recipe.show)}`] : []),
  ];
  return [...steps, `(${inCopy.join(" && ")})`].join(" && ");
}
