// What Gradescope's image must install for an assignment.

import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { instructorWords, npmFilesOf } from "#assignment";
import { instruments } from "#instruments";
import { expectedPaths } from "#intake";
import { languages, namesIn, packageOf } from "#languages";
import { type Assignment, providedFiles, shellLinesOf } from "#model";
import { ipython, needsOfFrameworks } from "#unit-tests";

/** Ubuntu's smallest image has these, or the shell does. */
const alwaysThere = new Set(
  `. : [ awk basename bash cat cd chmod cmp comm cp cut date diff dirname do done echo elif else env esac eval exec exit
  export expr false fi find for grep gzip head if ln ls mkdir mktemp mv node od paste printf pwd read rm sed seq set sh sleep
  sort tail tar tee test then timeout touch tr true ulimit uniq until wc while xargs`.split(/\s+/),
);

const allLinesOf = ({ submission, groups }: Assignment) => [
  ...[submission.prebuild, submission.build, submission.run].flatMap((line) => line ?? []),
  ...groups.flatMap(shellLinesOf),
];

/** `packages`, or else `needs` and the well-known programs that the commands start. What Goldleaf itself runs is always added. */
export function packagesOf(assignment: Assignment): string[] {
  const { packages, submission, groups } = assignment;
  const words = [...instructorWords(assignment), ...allLinesOf(assignment).join(" ").split(/\s+/)];
  const used = words
    .map((word) => (dirname(word) === "/usr/bin" ? basename(word) : word))
    .filter((word) => packageOf.has(word));
  const ofLanguage = languages.find(({ name }) => name === assignment.language)?.usualTools ?? [];
  const inferred = [...submission.needs, ...ofLanguage, ...used]
    .filter((name) => name !== "node")
    .map((name) => packageOf.get(name) ?? name);
  const tools = instruments
    .filter(({ key }) => groups.some((group) => group.instruments.includes(key)))
    .flatMap(({ program }) => program ?? []);
  const ofFrameworks = needsOfFrameworks(assignment, groups).flatMap((need) => need.package ?? []);
  // A student may submit a notebook in place of any `.py` file.
  const mayRunNotebook = expectedPaths(assignment).some((path) => /\.(py|ipynb)$/.test(path));
  const ofNotebooks = mayRunNotebook ? [ipython.package] : [];
  const pip = requirementsOf(assignment) ? ["python3-pip"] : [];
  return [
    ...new Set([...(packages ?? inferred), ...ofFrameworks, ...ofNotebooks, ...tools, ...pip]),
  ];
}

/** Shell lines that install the tools which are not in an apt package, where the image lacks them. */
export function installLinesOf(assignment: Assignment): string[] {
  // The assignment's own Jest is installed from its package.json.
  if (npmFilesOf(assignment).size > 0) return [];
  const lines = needsOfFrameworks(assignment, assignment.groups).flatMap(({ probe, install }) =>
    install ? `(${probe}) > /dev/null 2>&1 || ${install}` : [],
  );
  return [...new Set(lines)];
}

/** The programs that the shell lines start, and for which no package is known or written. */
export function programsWithoutPackage(assignment: Assignment): string[] {
  const commands = allLinesOf(assignment).map((line) =>
    line.replace(/'[^']*'|"(\\.|[^"\\])*"/g, "''"),
  );
  const started = commands.flatMap((line) =>
    namesIn(line, /(?:^|[;&|(\n])\s*(?:\w+=\S*\s+)*([A-Za-z][\w+-]*)(?=\s|$)/g),
  );
  const isKnown = (name: string) =>
    alwaysThere.has(name) || packageOf.has(name) || assignment.submission.needs.includes(name);
  return assignment.packages ? [] : [...new Set(started)].filter((name) => !isKnown(name));
}

/** The Python packages that the assignment lists, beside assignment.yaml or among its provided files. */
export function requirementsOf(assignment: Assignment): Buffer | undefined {
  const name = "requirements.txt";
  const path = join(assignment.dir, name);
  if (existsSync(path)) return readFileSync(path);
  return assignment.groups.map((group) => providedFiles(assignment, group).get(name)).find(Boolean);
}
