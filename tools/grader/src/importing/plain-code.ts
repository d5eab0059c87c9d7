// Imports plain code with unit tests, with examples in its docstrings, or with pairs of input and
// output files.

import { filesOf, partOf, type Tree, textOf } from "@goldleaf/base";
import { isTestPath } from "#intake";
import { isSource, languageFor, pathsOfVersions } from "./course.ts";
import { importedDependencies } from "./dependencies.ts";
import { ownLineOf } from "./find-own-line.ts";
import { pairedCases } from "./pairs.ts";
import type { Course, Importer } from "./plan.ts";
import { findUnitTests, unitTestGroups, workBeside } from "./unit-tests.ts";

export const plainCode: Importer = (given) => {
  const course = { ...given, tree: withWorkflowTests(given.tree) };
  const found = findUnitTests(course);
  const testCode = found?.testFiles.map((path) => textOf(found.tree, path)).join("\n") ?? "";
  const sources = [course.tree, ...course.versions.map(({ tree }) => tree)].flatMap((tree) =>
    [...filesOf(workBeside(tree, found?.tree ?? new Map()))].filter(([path]) => isSource(path)),
  );
  const code = sources.map(([, bytes]) => bytes).join("\n");
  // Pairs of files that the tests read themselves do not become cases.
  const isRead = /\bglob\b|listdir|iterdir|\.(in|out)["']/.test(testCode);
  const { taken, ...pairs } = pairedCases(
    isRead
      ? new Map()
      : partOf(course.tree, (path) => !testCode.includes(path.replace(/.*\//, ""))),
    inputFileOf(code),
  );
  const tests = found && { ...found, tree: partOf(found.tree, (path) => !taken.includes(path)) };
  const unit = tests
    ? unitTestGroups(tests)
    : // Examples in docstrings are not the tests of a course that has a command of its own.
      pairs.groups.length === 0 && !ownLineOf(course.tree)
      ? doctests(code)
      : undefined;
  const groups = [...(unit?.groups ?? []), ...pairs.groups];
  if (groups.length === 0) return undefined;

  const all = workBeside(course.tree, tests?.tree ?? new Map(), tests?.framework);
  const provided = partOf(
    dataFiles(course, code),
    (path) => !taken.includes(path) && !tests?.tree.has(path),
  );
  const work = partOf(all, (path) => !provided.has(path) && !taken.includes(path));
  const language =
    languageFor(course, [...work.keys(), ...pathsOfVersions(course)])?.name ??
    tests?.framework.language;
  const dependencies = importedDependencies(course);
  const kinds = [
    unit && (tests ? `tests for ${tests.framework.title}` : "doctests"),
    pairs.groups.length > 0 && "pairs of input and output",
  ];
  return {
    origin: `code with ${kinds.filter(Boolean).join(" and ")}`,
    language,
    groups,
    files: new Map([...(unit?.files ?? []), ...pairs.files, ...dependencies.files]),
    provided,
    work,
    read: taken,
    notCarried: [...(unit?.notCarried ?? []), ...pairs.notCarried, ...dependencies.notCarried],
  };
};

/**
 * Moves tests from .github/ to github/, because the frameworks skip a folder whose name starts with a
 * dot. Their depth stays the same.
 */
function withWorkflowTests(tree: Tree): Tree {
  const isMoved = (path: string) => /^\.github\/(?!workflows\/)/.test(path) && isTestPath(path);
  return new Map([...tree].map(([path, entry]) => [isMoved(path) ? path.slice(1) : path, entry]));
}

function doctests(code: string) {
  const examples = code.match(/^\s*>>> /gm)?.length;
  const keys = { name: "examples", points: examples ?? 0, tests: "doctest" };
  return examples
    ? { groups: [{ keys, takesPointsOfTests: true }], files: new Map(), notCarried: [] }
    : undefined;
}

/** A program that reads its arguments, and never stdin, is given each input as a file. */
function inputFileOf(code: string): string | undefined {
  const readsStdin =
    /\bstdin\b|\binput\(|\bcin\b|\bscanf\b|\bgetchar\b|System\.in\b|\bStdin\b|fmt\.Scan|fileinput|readFileSync\(0/.test(
      code,
    );
  return !readsStdin && /\bargv\s*\[|\bargs\[0\]|os\.Args|env::args/.test(code)
    ? "input.txt"
    : undefined;
}

/** The files that the code opens by name, which every student's program will need. */
const dataFiles = ({ tree }: Course, code: string): Tree =>
  partOf(
    tree,
    (path) =>
      !isSource(path) &&
      /\.\w+$/.test(path) &&
      [`"${path}"`, `'${path}'`].some((name) => code.includes(name)),
  );
