// Accounts for the course's files. Each one that looks like a test, a grader or test data is either
// imported or reported as left out.
import { posix } from "node:path";
import { count, cut, digest, filesOf, groupBy, type Tree, textOf } from "@goldleaf/base";
import { isTestPath } from "#intake";
import { isCacheFolder, languageOf } from "#languages";
import { isDocument, isProgram } from "./names.ts";
import type { Course, Plan } from "./plan.ts";

const looksLikePartOfGrading = (path: string) =>
  isTestPath(path) ||
  /(^|[^a-z])(grad(e|er|ing)|autograd\w*|driver|checks?|checker|expected|golden|testcases?)([^a-z]|$)|\.(in|out|ans|exp|feature|bats)$/i.test(
    path,
  );

/** Writes a sentence for each folder that has grading files which the `assignment` lacks. */
export function leftOut(course: Course, plan: Plan, assignment: Tree): string[] {
  if (course.isProblemPackage) return [];
  const contents = new Set(
    [...filesOf(assignment).keys()].map((path) => digest(textOf(assignment, path))),
  );
  const told = [...plan.notCarried, ...(plan.notes ?? []), plan.origin].join("\n");
  const { tree } = course;
  const lost = [...filesOf(tree).keys()].filter(
    (path) =>
      looksLikePartOfGrading(path) &&
      !isDocument(path) &&
      !isProgram(tree, path) &&
      !path.split("/").some(isCacheFolder) &&
      !plan.read?.includes(path) &&
      !told.includes(path) &&
      !contents.has(digest(textOf(tree, path))),
  );
  return [...groupBy(lost, posix.dirname)].map(([dir, paths]) => {
    const what =
      paths.length > 4
        ? `${count(paths.length, "file")} in ${dir}/, such as ${paths[0]},`
        : cut(paths.join(", "), 300);
    return `${what} may be part of the grading, and ${paths.length === 1 ? "was" : "were"} left out.`;
  });
}

const check = String.raw`(?:assert\w*|REQUIRE\w*|CHECK\w*|EXPECT_\w+|ASSERT_\w+|expect|self\.assert\w+)\b\s*[!(\w]`;

/** The test files with more checks in comments than in code. Students are meant to switch those on. */
export function withChecksSwitchedOff({ files, provided = new Map() }: Plan): string[] {
  const all: Tree = new Map([...files, ...provided]);
  return [...all.keys()].filter((path) => {
    const code = languageOf(path) && isTestPath(path) ? textOf(all, path) : "";
    const countOf = (start: string) =>
      code.match(new RegExp(`^[ \\t]*${start}${check}`, "gm"))?.length ?? 0;
    return countOf("(?://|#)[ \\t]*") > countOf("");
  });
}
