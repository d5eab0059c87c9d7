// The shell line that repeats a failing run on the student's own machine.
import { join, posix } from "node:path";
import { join as joinWords, quote } from "shlex";
import { digest } from "../base/digest.ts";
import { makeFolder, writeWhole } from "../base/paths.ts";
import type { Input } from "../model/assignment.ts";
import type { Trial } from "../model/verdict.ts";

/** Puts an input where a command will find it: its folder, and the steps that must come first. */
export type PlaceInput = (input: Input) => { dir: string; steps: string[] } | undefined;

const filesOf = ({ files, stdin }: Input) =>
  stdin.length > 0 ? [...files, ["stdin", stdin] as const] : [...files];

/** For a student at this machine. The input goes beside the cache, so their folder is not changed. */
export const savedInput =
  (cacheFolder: string, steps: string[] = []): PlaceInput =>
  (input) => {
    const dir = join(cacheFolder, "failing", digest(input).slice(0, 8));
    try {
      makeFolder(cacheFolder, 0o700);
      for (const [name, bytes] of filesOf(input)) writeWhole(join(dir, name), bytes);
      return { dir, steps };
    } catch {
      const inline = inlineInput(input);
      return inline && { ...inline, steps: [...steps, ...inline.steps] };
    }
  };

const maxInlineBytes = 2000;

/** For a student elsewhere: the command itself writes the input into ./failing. */
export const inlineInput: PlaceInput = (input) => {
  const files = filesOf(input);
  const size = files.reduce((sum, [, bytes]) => sum + bytes.length, 0);
  if (size > maxInlineBytes) return undefined;
  const folders = new Set(files.map(([name]) => posix.dirname(`failing/${name}`)));
  const writes = files.map(
    ([name, bytes]) => `printf ${printfFormat(bytes)} > ${quote(`failing/${name}`)}`,
  );
  return {
    dir: "failing",
    steps: files.length > 0 ? [`mkdir -p ${joinWords([...folders])}`, ...writes] : [],
  };
};

/** A format that makes printf write just these bytes, in any shell. */
function printfFormat(bytes: Buffer): string {
  const octal = (char: string) => `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`;
  const text = bytes.toString("latin1").replace(/^-|[^\n -~]|['\\%!]/g, octal);
  return `'${text.replaceAll("\n", "\\n")}'`;
}

interface Steps {
  placeInput: PlaceInput;
  env: Record<string, string>;
  build?: string;
  /** Turns the build's line into one that an instrument needs. */
  rebuild?(line: string): string;
  /** The build fails, but only after it has made the program. */
  buildFailed: boolean;
  run: string[];
}

export function tryItCommand(
  { testCase, verdict, outcome, group }: Trial,
  steps: Steps,
): string | undefined {
  const { expected } = testCase;
  // A dialogue is repeated by feeding in what the judge said. That cannot make a program wait again.
  const fed = outcome.dialogue ? outcome.dialogue.told : testCase.input.stdin;
  if (fed === undefined || verdict.cause?.kind === "deadlock") return undefined;
  // The student does not have the group's own files, so no command of theirs could repeat the run.
  if (group.provide) return undefined;
  const input = { ...testCase.input, stdin: fed };
  const place = steps.placeInput(input);
  if (place === undefined) return undefined;
  const saved = (name: string) => posix.join(place.dir, name);
  const stdin = input.stdin.length > 0 ? ` < ${quote(saved("stdin"))}` : "";
  const start = (args: string[]) => assignments(steps) + joinWords([...steps.run, ...args]) + stdin;
  const written = [...expected.keys()].filter((name) => name !== "stdout");
  const before = [...place.steps, ...buildStep(steps)];

  if (written.length === 0 && [...input.files.keys()].every((name) => input.args.includes(name))) {
    const args = input.args.map((arg) => (input.files.has(arg) ? saved(arg) : arg));
    return [...before, start(args)].join(" && ");
  }
  // The program works on files in its own folder, so it runs in a copy, where it harms none.
  const { output = "stdout" } = verdict;
  const inCopy = [
    "t=$(mktemp -d)",
    ...(steps.run[0]?.startsWith("/") ? [] : ['cp -R . "$t"']),
    'cd "$t"',
    ...(written.length > 0 ? [`rm -f ${joinWords(written)}`] : []),
    ...(input.files.size > 0 ? [`cp -R ${quote(`${place.dir}/.`)} .`] : []),
    start(input.args),
    ...(output === "stdout" ? [] : [`cat ${quote(output)}`]),
  ];
  return [...before, `(${inCopy.join(" && ")})`].join(" && ");
}

const assignments = ({ env }: Steps) =>
  Object.entries(env)
    .map(([name, value]) => `${name}=${quote(value)}${name === "PATH" ? ':"$PATH"' : ""} `)
    .join("");

function buildStep(steps: Steps): string[] {
  const { build, buildFailed } = steps;
  if (build === undefined) return [];
  const needsShell = assignments(steps) !== "" || /[;|#\n]|\bcd\b/.test(build);
  const plain = needsShell ? `${assignments(steps)}sh -c ${quote(build)}` : build;
  const line = steps.rebuild?.(plain) ?? plain;
  return [buildFailed ? `(${line}; true)` : line];
}
