// Imports a course of which only the grading command is known. That command becomes the group.
import { posix } from "node:path";
import { cut, fileEntry, hasWord, partOf, type Tree, textOf, under } from "@goldleaf/base";
import { isHiddenPath } from "#disclosure";
import { isTestPath } from "#intake";
import { languageOf } from "#languages";
import { isSource } from "./course.ts";
import { importedDependencies } from "./dependencies.ts";
import { ownLineOf } from "./find-own-line.ts";
import { isDocument, isProgram, makefileNames, roleByName } from "./names.ts";
import type { Course, Importer } from "./plan.ts";

export const ownLine: Importer = (course) => {
  const { tree } = course;
  const own = ownLineOf(tree);
  if (own === undefined) return undefined;
  const { name, line, scripts, targets, unused = [] } = own;
  const kept = partOf(
    tree,
    (path) =>
      (!path.startsWith(".") || line.includes(path)) && !isDocument(path) && !isProgram(tree, path),
  );
  const isScript = (path: string) =>
    scripts.includes(path) || /\.sh$/.test(path) || languageOf(path)?.name === "make";
  const commands = [
    line,
    ...[...kept.keys()].filter(isScript).map((path) => textOf(tree, path)),
  ].join("\n");
  const isNamed = (path: string) =>
    [posix.basename(path), path.split("/")[0] ?? ""].some((part) => commands.includes(part));

  const work = partOf(
    kept,
    (path) =>
      !scripts.includes(path) &&
      !isTestPath(path) &&
      languageOf(path)?.name !== "make" &&
      isStudents(path, course, isNamed),
  );
  const forStaff = partOf(kept, (path) => !work.has(path) && isForStaff(path));
  const leftOut = [...forStaff.keys()].filter((path) => !isNamed(path) && !isTestPath(path));
  const ofGrader = partOf(kept, (path) => !work.has(path) && !leftOut.includes(path));
  const [secret] = [...forStaff.keys()].filter((path) => ofGrader.has(path));
  const keys = {
    name: targets ? `make ${targets.join(" ")}` : "tests",
    points: 100,
    command: line,
  };
  const succeeding = `${targets?.join(" ") ?? "test check tests"}:\n\t@true\n`;
  const dependencies = importedDependencies(course);
  const listed = (some: Iterable<string>) => cut([...some].join(", "), 300) || "nothing";
  return {
    origin: `a course that is graded by ${name}`,
    groups: [{ keys: secret ? { ...keys, provide: "grader", hidden: true } : keys }],
    files: new Map([...dependencies.files, ...(secret ? under("grader", ofGrader) : [])]),
    provided: secret ? undefined : ofGrader,
    work,
    sabotage: new Map([
      ...scripts.map((path) => [path, fileEntry("exit 0\n", true)] as const),
      ...makefileNames.map((path) => [path, fileEntry(succeeding)] as const),
    ]) satisfies Tree,
    notes: [
      "That command is all or nothing, and has no decoys. It passes if it exits with 0.",
      `Students write: ${listed(work.keys())}. Your copies of these replace theirs: ${listed(ofGrader.keys())}.`,
      ...(secret
        ? [
            `${secret} seems to be for staff only, so the group is hidden until you publish with --release.`,
          ]
        : []),
    ],
    notCarried: [
      ...(leftOut.length > 0
        ? [
            `These seem to be for staff only, and the command does not name them: ${listed(leftOut)}.`,
          ]
        : []),
      ...(unused.length > 0
        ? [
            `The Makefile also has ${listed(unused)}, which that command does not run. Add a group for each that should count.`,
          ]
        : []),
      ...dependencies.notCarried,
    ],
  };
};

/** A file such as answer.txt or correct.out is usually an expected output, which students may have. */
const isForStaff = (path: string) =>
  isHiddenPath(path) ||
  (isSource(path) ? roleByName(path) === "solution" : hasWord(path, "solutions?|key")) ||
  hasWord(posix.dirname(path), "staff|grading");

/** Where the course has another version of the code, that shows which files students write. */
function isStudents(
  path: string,
  { tree, versions }: Course,
  isNamed: (path: string) => boolean,
): boolean {
  const others = versions.filter(({ namedAs, tree }) => namedAs !== "other" && tree.size > 0);
  const copies = others.filter((version) => version.tree.has(path));
  const code = textOf(tree, path);
  if (copies.some((version) => textOf(version.tree, path) !== code)) return true;
  if (!isSource(path)) return others.length === 0 && /^answers?\b/i.test(path) && isNamed(path);
  // A solution with entirely different paths is no evidence about this file.
  const isKnown = others.some((version) => [...version.tree.keys()].some((own) => tree.has(own)));
  const isDriver = /\bmain\b/.test(code) && /\b(assert\w*|REQUIRE|CHECK)\b/.test(code);
  const isOnlySource = [...tree.keys()].filter(isSource).length === 1;
  return (
    (isOnlySource || !isDriver) &&
    !isForStaff(posix.dirname(path)) &&
    (copies.length > 0 || !isKnown)
  );
}
