// The files that install an assignment's environment into an image.
import { readFileSync } from "node:fs";
import { fileEntry, type Tree, under } from "@goldleaf/base";
import { join as joinWords, quote } from "shlex";
import { inGraderFolder } from "#grader-folder";
import type { Assignment } from "#model";
import type { Need } from "#unit-tests";
import { npmFilesOf, requirePortablePackages } from "./npm.ts";
import { requirementsOf } from "./requirements.ts";
import { librariesOf, programsOf } from "./tools.ts";

export const templateOf = (name: string): string =>
  readFileSync(inGraderFolder(`templates/environment/${name}`), "utf8");

/**
 * Packages that the instructor listed are always installed. Inferred ones are installed only if the
 * image lacks them.
 */
export function installFiles(assignment: Assignment): Tree {
  const [requirements, npm] = [requirementsOf(assignment), npmFilesOf(assignment)];
  requirePortablePackages(assignment);
  const libraries = librariesOf(assignment);
  const steps = [
    ...(assignment.packages?.length
      ? [`apt_later ${joinWords(assignment.packages)}`, "apt_now"]
      : []),
    ...programsOf(assignment).map(stepOf),
    "apt_now",
    ...(requirements ? ["(cd python && pip_install -r requirements.txt)"] : []),
    ...(npm.size > 0 ? ["npm_install"] : []),
    ...libraries.filter(({ install }) => !install).map(stepOf),
    "apt_now",
    ...libraries.filter(({ install }) => install).map(stepOf),
  ];
  return new Map([
    ["install.sh", fileEntry(`${templateOf("install.sh")}${steps.join("\n")}\n`)],
    ...under("python", requirements?.files ?? new Map()),
    ...under("npm", npm),
  ]);
}

function stepOf({ name, probe, package: apt, pip, install }: Need): string {
  const fromApt = apt?.split(" ") ?? [];
  const line = install
    ? pip
      ? `pip_install ${quote(pip)}`
      : `{ step ${quote(`Installing ${name}`)}; ${install}; }`
    : pip
      ? `python_library ${joinWords([...fromApt, pip])}`
      : `apt_later ${joinWords(fromApt)}`;
  return `works ${quote(probe)} || ${line}`;
}

/** Lists everything that `installFiles` may install, for a person to read. */
export function installSummary(assignment: Assignment): string[] {
  const needs = [...programsOf(assignment), ...librariesOf(assignment)];
  return [
    ...new Set([
      ...(assignment.packages ?? []),
      ...needs.flatMap((need) => need.package?.split(" ") ?? need.name),
      ...(requirementsOf(assignment) ? ["requirements.txt"] : []),
      ...(npmFilesOf(assignment).size > 0 ? ["package.json"] : []),
    ]),
  ];
}
