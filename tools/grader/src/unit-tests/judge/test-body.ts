// The text of a hidden test. After the release it shows a student which calls the test made.

import { posix } from "node:path";
import { cut, filesOf, partOf } from "@goldleaf/base";
import type { SyntaxNode } from "@lezer/common";
import { languageOf, ownFrames } from "#languages";
import { TestFile } from "../cut/test-file.ts";
import type { UnitTest } from "../frameworks/events.ts";
import type { ProjectFiles } from "../frameworks/framework.ts";
import type { TestOutcome } from "./outcome.ts";

const maxLines = 40;

type Span = { from: number; to: number };

/** Undefined if the file may not be quoted, or if nothing shows where the test stands in it. */
export async function bodyOfTest(
  test: UnitTest,
  { failure, stopped }: TestOutcome,
  { tree }: ProjectFiles,
): Promise<string | undefined> {
  const file = partOf(tree, (path) => path === test.file);
  const code = filesOf(file).get(test.file)?.toString();
  if (code === undefined || (failure ?? stopped) === undefined) return undefined;
  const outline = await TestFile.parse(test.file, code);
  const frame = ownFrames(failure?.stack ?? stopped?.stack ?? [], file).at(-1);
  const span = outline
    ? outline.functionOf(test)
    : frame && (await functionAround(frame.line, test.file, code));
  if (!span) return undefined;
  const lines = code.slice(code.lastIndexOf("\n", span.from) + 1, span.to).split("\n");
  const indent = /^\s*/.exec(lines[0] ?? "")?.[0] ?? "";
  return [
    `The whole test, in ${test.file}:`,
    ...lines
      .slice(0, maxLines)
      .map((line) => `    ${cut(line.replace(indent, ""), 240)}`.trimEnd()),
    ...(lines.length > maxLines ? ["    …"] : []),
  ].join("\n");
}

async function functionAround(line: number, path: string, code: string): Promise<Span | undefined> {
  const parser = await languageOf(path)?.loadParser?.(posix.extname(path));
  const lines = code.split("\n");
  const start = lines.slice(0, line - 1).join("\n").length + (line > 1 ? 1 : 0);
  const text = lines[line - 1] ?? "";
  const isFunction = ({ name }: SyntaxNode) =>
    /^(Function(Decl|Declaration|Item|Expression)|ArrowFunction)$/.test(name);
  let node = parser?.parse(code).resolveInner(start + text.search(/\S|$/), 1) ?? null;
  // A test that is written on one line is a call, which holds its function.
  if (/^\s*(test|it)\s*[.(]/.test(text)) return { from: start, to: start + text.length };
  while (node && !isFunction(node)) node = node.parent;
  return node ? { from: node.from, to: node.to } : undefined;
}
