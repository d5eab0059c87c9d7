import { closest } from "fastest-levenshtein";
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import type * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { GraderError } from "../base/errors.ts";
import { cut, decodeFile } from "../base/text.ts";

type KeyPath = PropertyKey[];

export interface YamlFile<T> {
  value: T;
  /** `file:line` of a key, or of the nearest one that encloses it. */
  placeOf(path: KeyPath): string;
}

/** Parses and validates. All of a file's problems are told at once, each with its line. */
export function readYaml<T>(file: string, bytes: Buffer, schema: z.ZodType<T>): YamlFile<T> {
  const lineCounter = new LineCounter();
  // Text copied from a web page has no-break spaces, which YAML does not take for spaces.
  const text = decodeFile(bytes).replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const at = (offset: number) => `${file}:${Math.max(1, lineCounter.linePos(offset).line)}`;
  const placeOf = (path: KeyPath) => at(offsetOf(document, path));

  const [syntax] = document.errors;
  if (syntax) {
    const line = text.split("\n")[lineCounter.linePos(syntax.pos[0]).line - 1] ?? "";
    const needsQuotes =
      syntax.code === "UNEXPECTED_TOKEN" || syntax.code === "BLOCK_AS_IMPLICIT_KEY";
    const advice = needsQuotes
      ? '. Check the indent, and quote a value that holds ": " or "{".'
      : "";
    throw new GraderError(`${at(syntax.pos[0])}: ${syntax.message}${advice}\n  ${cut(line, 100)}`);
  }
  visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document)) return;
      throw new GraderError(`${at(alias.range?.[0] ?? 0)}: put "*${alias.source}" in quotes`);
    },
  });

  const parse = () => schema.safeParse(document.toJS() ?? {}, { error: wording });
  for (const issue of parse().error?.issues ?? []) readAsMeant(document, issue);
  const result = parse();
  if (result.success) return { value: result.data, placeOf };

  const lines = result.error.issues.flatMap((issue) => {
    if (issue.code !== "unrecognized_keys") {
      return `${placeOf(issue.path)}: ${toDotPath(issue.path) || "the file"} ${issue.message}`;
    }
    const known = issue.message.split(" ");
    return issue.keys.map((key) => {
      const guess = `did you mean "${closest(key, known)}"?`;
      return `${placeOf([...issue.path, key])}: unknown key "${key}"; ${guess}`;
    });
  });
  throw new GraderError(lines.join("\n"));
}

/** Where text is wanted, `007` is text as typed. `"10"` can be a number, and an empty key is unset. */
function readAsMeant(document: Document, issue: z.core.$ZodIssue): void {
  const node = document.getIn(issue.path, true);
  if (issue.code !== "invalid_type" || !isScalar(node)) return;
  if (node.source === "" && typeof issue.path.at(-1) === "string") document.deleteIn(issue.path);
  else if (issue.expected === "string" && node.value !== null) node.value = node.source;
  else if (issue.expected === "number" && /^\d+(\.\d+)?$/.test(`${node.value}`))
    node.value = Number(node.value);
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
      // Carries the known keys to the caller, which picks the nearest.
      return Object.keys((issue.inst as z.ZodObject).shape).join(" ");
    case "invalid_type":
      if (issue.input === undefined) return "is required";
      return `must be ${typeNames[issue.expected] ?? "a set of keys and values"}, ${given}`;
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
