// A document is a whole input written as one text, so that one form can describe its arguments, its
// files and its stdin.
import { isUtf8 } from "node:buffer";
import { compareNames, decodeFile, hasMark } from "@goldleaf/base";
import type { Input } from "../input.ts";

/** Ends the arguments, each file, and stdin. */
export const endOfPart = "\x1e";
export const betweenArgs = "\x1f";
/** Stands for an argument that names one of the input's files. */
export const fileArg = "\x1d";

/**
 * Lists the input's files, starting with those that the arguments name, in that order. Their names may
 * differ from case to case.
 */
export function fileNames({ args, files }: Input): string[] {
  const others = [...files.keys()].filter((name) => !args.includes(name)).sort(compareNames);
  return [...args.filter((arg) => files.has(arg)), ...others];
}

/** Inputs can share a shape only if they have the same key. */
export const layoutKey = (input: Input): string =>
  JSON.stringify([
    fileNames(input).map((name) => (input.args.includes(name) ? "" : name)),
    // If there is no other input, an empty stdin shares a key with the others, since it shows that a
    // list may be empty.
    input.stdin.length > 0 || (input.args.length === 0 && input.files.size === 0),
  ]);

const contentsOf = (input: Input): Buffer[] => [
  ...fileNames(input).map((name) => input.files.get(name) as Buffer),
  input.stdin,
];

/** The arguments, each file and stdin, as lines that each end in "\n". Undefined if one is not text. */
export function partsOfInput(input: Input): string[] | undefined {
  const contents = contentsOf(input);
  if (!contents.every((bytes) => isUtf8(bytes) || hasMark(bytes))) return undefined;
  const texts = contents.map(decodeFile);
  if (texts.some((text) => /(?![\t\n\r])\p{Cc}/u.test(text))) return undefined;
  if (input.args.some((arg) => /^$|\p{Cc}/u.test(arg))) return undefined;
  const args = input.args.map((arg) => (input.files.has(arg) ? fileArg : arg));
  return [`${args.join(betweenArgs)}\n`, ...texts.map(tidy)];
}

/** Removes white space that has no meaning in the input. */
function tidy(text: string): string {
  const lines = text.split(/\r?\n/).map((line) => {
    return /^[\d\s.-]*$/.test(line) ? line.trim().replace(/ +/g, " ") : line.trimEnd();
  });
  while (lines.length > 1 && lines.at(-1) === "") lines.pop();
  return text === "" ? "" : `${lines.join("\n")}\n`;
}

export const documentOf = (parts: string[]): string => parts.join(endOfPart) + endOfPart;

/**
 * Returns a function that turns documents into inputs, with the line endings that all the `samples`
 * use.
 */
export function inputWriter(samples: Input[]): (document: string, like: Input) => Input {
  const all = samples.map(contentsOf);
  const habits = (all[0] ?? []).map((_, index) => {
    const texts = all.map((contents) => decodeFile(contents[index] as Buffer)).filter(Boolean);
    const broken = texts.filter((text) => text.includes("\n"));
    return {
      isOpenEnded: texts.every((text) => !text.endsWith("\n")),
      isCrlf: broken.length > 0 && broken.every((text) => text.includes("\r\n")),
    };
  });
  return (document, like) => {
    const [argLine = "", ...parts] = document.split(endOfPart).slice(0, -1);
    const contents = parts.map((part, index) => {
      const text = habits[index]?.isOpenEnded ? part.replace(/\n$/, "") : part;
      return Buffer.from(habits[index]?.isCrlf ? text.replaceAll("\n", "\r\n") : text);
    });
    const names = fileNames(like);
    const unnamed = [...names];
    const words = argLine === "\n" ? [] : argLine.slice(0, -1).split(betweenArgs);
    return {
      args: words.map((word) => (word === fileArg ? (unnamed.shift() ?? "") : word)),
      files: new Map(names.map((name, index) => [name, contents[index] as Buffer])),
      stdin: contents.at(-1) as Buffer,
    };
  };
}
