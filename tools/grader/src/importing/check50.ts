// Imports a folder of checks for check50.
import { partOf, textOf, under } from "@goldleaf/base";
import { parseDocument, visit } from "yaml";
import { pathsOfVersions } from "./course.ts";
import { isDocument } from "./names.ts";
import { sandboxWith, toolAsReferee } from "./other-tools.ts";
import type { Importer } from "./plan.ts";

const line = "check50 --dev check50-checks -o json --output-file {results}";

export const check50: Importer = async (course, machine) => {
  const { tree, place } = course;
  const config = [...tree.keys()].find((path) => /^\.cs50\.ya?ml$/.test(path));
  if (config === undefined) return undefined;
  await sandboxWith("check50", `${place} is graded by check50, as ${config} shows`, machine);
  const required = requiredFiles(textOf(tree, config));
  // A copy of a file that students write is a solution or a starter, and is not part of the checks.
  const work = partOf(tree, (path) => required.includes(path));
  const checks = new Map(
    under(
      "check50-checks",
      partOf(tree, (path) => !work.has(path) && !isDocument(path)),
    ),
  );
  const keys = { name: "check50", points: 100, tests: line, provide: "checks" };
  return {
    origin: "checks for check50",
    submission: { files: required.length > 0 ? required : [...new Set(pathsOfVersions(course))] },
    groups: [{ keys, takesPointsOfTests: true }],
    files: new Map(under("checks", checks)),
    work,
    own: toolAsReferee("check50", line, checks),
    notes: ["check50 itself runs the checks, so they have no decoys. Each is worth 1 point."],
    notCarried: [],
  };
};

function requiredFiles(config: string): string[] {
  const files = new Set<string>();
  visit(parseDocument(config), {
    Scalar(_, { tag, value }) {
      if (tag === "!require") files.add(`${value}`);
    },
  });
  return [...files];
}
