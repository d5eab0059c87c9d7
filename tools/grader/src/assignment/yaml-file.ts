import { cut, decodeFile, guess } from "@goldleaf/base";
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import type * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { placesOf } from "./key-places.ts";

export type KeyPath = PropertyKey[];

export interface YamlFile<T> {
  /** The parsed value without its faulty parts. Undefined if the rest cannot be read either. */
  value: T | undefined;
  /** Each starts with `file:line`. */
  mistakes: string[];
  /** `file:line` of a key, or of the nearest one that encloses it. */
  placeOf(path: KeyPath): string;
  /** Whether a mistake was found at this key, or at one that encloses it. */
  isFaulty(path: KeyPath): boolean;
  /** Whether this key is written in the file, rather than filled in by a default. */
  isWritten(path: KeyPath): boolean;
}

/** Parses a file and checks it against `strict`. `lenient` reads what is left of a faulty one. */
export function readYaml<T>(
  file: string,
  bytes: Buffer,
  strict: z.ZodType,
  lenient: z.ZodType<T>,
): YamlFile<T> {
  const lineCounter = new LineCounter();
  // Text copied from a web page has no-break spaces, which YAML does not take for spaces.
  const text = decodeFile(bytes).replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const lineAt = (offset: number) => Math.max(1, lineCounter.linePos(offset).line);
  const placeOf = (path: KeyPath) => `${file}:${lineAt(offsetOf(document, path))}`;
  const isWritten = (path: KeyPath) => document.hasIn(path);

  const syntax = syntaxMistake(document, (offset) => text.split("\n")[lineAt(offset) - 1] ?? "");
  if (syntax) {
    const mistakes = [`${file}:${lineAt(syntax.offset)}: ${syntax.problem}`];
    return { value: undefined, mistakes, placeOf, isFaulty: () => true, isWritten };
  }

  const issuesNow = () => strict.safeParse(document.toJS() ?? {}, { error: wording }).error?.issues;
  const firstIssues = issuesNow() ?? [];
  for (const issue of firstIssues) readAsMeant(document, issue);
  const found = (firstIssues.length > 0 ? (issuesNow() ?? []) : []).flatMap((issue) =>
    mistakesOf(issue, strict),
  );
  const mistakes = found.map(({ path, problem }) => `${placeOf(path)}: ${problem}`);

  const data = document.toJS() ?? {};
  for (const { path } of found) removeValue(data, path);
  const faulty = found.flatMap(({ path, meant }) => (meant ? [path, meant] : [path]));
  const isFaulty = (path: KeyPath) =>
    faulty.some((fault) => fault.every((key, index) => key === path[index]));
  return { value: lenient.safeParse(data).data, mistakes, placeOf, isFaulty, isWritten };
}

function syntaxMistake(document: Document, lineOf: (offset: number) => string) {
  const [error] = document.errors;
  if (error) {
    const needsQuotes = error.code === "UNEXPECTED_TOKEN" || error.code === "BLOCK_AS_IMPLICIT_KEY";
    const advice = needsQuotes
      ? '. Check the indent, and quote a value that holds ": " or "{".'
      : "";
    const [offset] = error.pos;
    return { offset, problem: `${error.message}${advice}\n  ${cut(lineOf(offset), 100)}` };
  }
  let alias: { offset: number; problem: string } | undefined;
  visit(document, {
    Alias(_, node) {
      if (node.resolve(document)) return;
      alias ??= { offset: node.range?.[0] ?? 0, problem: `put "*${node.source}" in quotes` };
    },
  });
  return alias;
}

/**
 * Corrects what YAML made of a value. `007` stays text where text is wanted, `"10"` can be a number,
 * and an empty key is unset.
 */
function readAsMeant(document: Document, issue: z.core.$ZodIssue): void {
  const node = document.getIn(issue.path, true);
  if (issue.code === "invalid_union") {
    for (const inner of issue.errors.flat())
      readAsMeant(document, { ...inner, path: [...issue.path, ...inner.path] });
  }
  if (issue.code !== "invalid_type" || !isScalar(node)) return;
  if (node.source === "" && typeof issue.path.at(-1) === "string") document.deleteIn(issue.path);
  else if (issue.expected === "string" && node.value !== null) node.value = node.source;
  else if (issue.expected === "number" && /^\d+(\.\d+)?(e-?\d+)?$/i.test(`${node.value}`))
    node.value = Number(node.value);
}

function mistakesOf(
  issue: z.core.$ZodIssue,
  schema: z.ZodType,
): { path: KeyPath; problem: string; meant?: KeyPath }[] {
  const { path, message } = issue;
  if (issue.code !== "unrecognized_keys") {
    return [{ path, problem: `${toDotPath(path) || "the file"} ${message}` }];
  }
  return issue.keys.map((key) => {
    const places = placesOf(key, schema).join(" or ");
    if (places) return { path: [...path, key], problem: `"${key}" belongs ${places}` };
    const meant = guess(key, message.split(" "));
    const problem = `unknown key "${key}"${meant ? `; did you mean "${meant}"?` : ""}`;
    return { path: [...path, key], problem, meant: meant ? [...path, meant] : undefined };
  });
}

/** Removes a faulty value. A faulty list item removes its whole list, except in the list of groups. */
function removeValue(data: unknown, given: KeyPath): void {
  const isItem = typeof given.at(-1) === "number" && given.at(-2) !== "groups";
  const path = isItem ? given.slice(0, -1) : given;
  type Node = Record<PropertyKey, unknown> | undefined;
  const parent = path.slice(0, -1).reduce((node, key) => node?.[key] as Node, data as Node);
  if (typeof parent === "object" && parent !== null) delete parent[path.at(-1) ?? ""];
}

const typeNames: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list, such as [a, b]",
};

function wording(issue: z.core.$ZodRawIssue): string | undefined {
  const given = `not ${JSON.stringify(issue.input)?.slice(0, 60)}`;
  switch (issue.code) {
    case "unrecognized_keys":
      // zod keeps only an issue's message, so that carries the known keys to `mistakesOf`.
      return Object.keys((issue.inst as z.ZodObject).shape).join(" ");
    case "invalid_type":
      if (issue.input === undefined) return "is required";
      return `must be ${typeNames[issue.expected] ?? "a set of keys and values"}, ${given}`;
    case "invalid_key":
      return "is not a name that can stand here";
    case "invalid_value":
      return `must be one of ${issue.values.join(", ")}, ${given}`;
    case "too_small":
      if (issue.origin === "array") return "must not be empty";
      return `must be ${issue.inclusive ? "at least" : "over"} ${issue.minimum}, ${given}`;
    case "too_big":
      return `must be at most ${issue.maximum}, ${given}`;
    default:
      return undefined;
  }
}

function offsetOf(document: Document, path: KeyPath): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => String(key) === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}
