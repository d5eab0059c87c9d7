// A course of which nothing better is known than the line that grades it. That line becomes the group.
import { fileEntry, partOf, type Tree, textOf } from "@goldleaf/base";
import { isTestPath } from "#intake";
import { languageOf } from "#languages";
import { isSource } from "./course.ts";
import { importedDependencies } from "./dependencies.ts";
import { ownLineOf } from "./find-own-line.ts";
import { isDocument, isProgram, makefileNames } from "./names.ts";
import type { Importer } from "./plan.ts";

export const ownLine: Importer = (course) => {
  const { tree, versions } = course;
  const own = ownLineOf(tree);
  if (own === undefined) return undefined;
  const { name, line, scripts, target } = own;
  const isWrittenByStudents = (path: string) =>
    isSource(path) ||
    versions.some(
      (version) =>
        languageOf(path) &&
        version.tree.has(path) &&
        textOf(version.tree, path) !== textOf(tree, path),
    );
  const isOfGrader = (path: string) =>
    scripts.includes(path) ||
    isTestPath(path) ||
    languageOf(path)?.name === "make" ||
    !isWrittenByStudents(path);
  const kept = partOf(
    tree,
    (path) =>
      (!path.startsWith(".") || line.includes(path)) && !isDocument(path) && !isProgram(tree, path),
  );
  const provided = partOf(kept, isOfGrader);
  const succeeding = `${target ?? "test check tests"}:\n\t@true\n`;
  const sabotage: Tree = new Map([
    ...scripts.map((path) => [path, fileEntry("exit 0\n", true)] as const),
    ...makefileNames.map((path) => [path, fileEntry(succeeding)] as const),
  ]);
  const dependencies = importedDependencies(course);
  return {
    origin: `a course that is graded by ${name}`,
    groups: [{ keys: { name: target ? `make ${target}` : "tests", points: 100, command: line } }],
    files: dependencies.files,
    provided,
    work: partOf(kept, (path) => !provided.has(path)),
    sabotage,
    notes: [
      "That command is all or nothing, and has no decoys. Its Makefile, scripts and expected outputs replace a student's copies.",
    ],
    notCarried: dependencies.notCarried,
  };
};
