// Divides a group's JavaScript files between node:test and Jest. Each runner finds the tests in its
// share.

import { type Files, filesOf } from "@goldleaf/base";
import { filesUsedBy } from "#languages";
import type { ProjectFiles } from "./framework.ts";

export interface JavaScriptFiles {
  /** All the instructor's files. */
  given: Files;
  forNode: string[];
  forJest: string[];
  /** Whether the file, or one that it imports, seems to declare tests. */
  declaresTests(path: string): boolean;
  /** Whether another provided file imports this one. */
  isHelper(path: string): boolean;
}

export const isScript = (path: string): boolean =>
  /(?<!\.d)\.[cm]?[jt]sx?$/.test(path) &&
  !/(^|\/)(node_modules|__mocks__)\/|\.config\.\w+$/.test(path);

export const usesNodeTest = (code: string): boolean => /["'`]node:test["'`]/.test(code);

const call = String.raw`[xf]?(test|it|describe|suite)(\.\w+)*\s*`;
const declaration = new RegExp(
  // At the start of a line, the same words may define a method.
  String.raw`^\s*(await )?${call}(\x60|\((?![\w\s,]*\)\s*\{))|[({;>]\s*${call}\(\s*["'\x60]`,
  "m",
);

export const hasTestCalls = (code: string): boolean => declaration.test(code);

/** The names for which `node --test` looks, and those with `.spec`. */
const isNamedForNode = (path: string) =>
  /(^|\/)test([/-]|\.\w+$)|[._-](test|spec)\.\w+$/.test(path);

/** With `prefersJest`, Jest is asked about the files even if none of them seems to be written for it. */
export function sortFiles(given: Files, scripts: string[], prefersJest: boolean): JavaScriptFiles {
  const codeOf = (path: string) => `${given.get(path) ?? ""}`;
  const imports = new Map(
    scripts.map((path) => {
      const uses = filesUsedBy(path, codeOf(path));
      return [path, scripts.filter((other) => other !== path && uses(other))];
    }),
  );
  function anyReached(start: string, matches: (code: string) => boolean) {
    const reached = new Set([start]);
    for (const path of reached) for (const other of imports.get(path) ?? []) reached.add(other);
    return [...reached].some((path) => matches(codeOf(path)));
  }
  const declaresTests = (path: string) => anyReached(path, hasTestCalls);
  const ofNode = scripts.filter((path) => anyReached(path, usesNodeTest));
  const others = scripts.filter((path) => !ofNode.includes(path));
  const usesJest = prefersJest || others.some(declaresTests);
  const forNode = usesJest
    ? ofNode
    : scripts.filter((path) => ofNode.includes(path) || isNamedForNode(path));
  // TypeScript beside JavaScript is likely to be its source, which only a recent Node can run.
  const javaScript = forNode.filter((path) => path.endsWith("js"));
  return {
    given,
    forNode: javaScript.length > 0 ? javaScript : forNode,
    forJest: usesJest ? others : [],
    declaresTests,
    isHelper: (path) => [...imports.values()].some((used) => used.includes(path)),
  };
}

export const givenFiles = ({ tree, own }: ProjectFiles): Files =>
  new Map([...filesOf(tree)].filter(([path]) => !own.has(path)));
