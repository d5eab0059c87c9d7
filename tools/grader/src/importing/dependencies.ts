// Works out what a course's install commands would have installed, without running them.

import { cut, fileEntry, filesOf, type Tree, textOf } from "@goldleaf/base";
import { codeOf, languageOf, namesIn } from "#languages";
import type { Course, Plan } from "./plan.ts";
import { installedBy } from "./shell-lines.ts";

/** Goldleaf provides these packages, or asks for them itself. */
const known =
  /^(gradescope[-_]utils|subprocess32|pytest|pip|setuptools|wheel|python[\d.]*(-pip|-dev)?|default-.*|openjdk-.*|g\+\+|gcc|make|build-essential|maven|bash|ca-certificates.*)($|[=<>~ ])/i;

export function dependenciesOf(
  installs: string[],
  { tree }: Course,
): { files: Tree; packages: string[]; notCarried: string[] } {
  const listed = [...tree.keys()]
    .filter((path) => /^requirements[\w-]*\.txt$/.test(path))
    .flatMap((path) => textOf(tree, path).split("\n"));
  const isNews = (name: string) => /^\w/.test(name) && !known.test(name);
  const forPip = [
    ...new Set([...listed.map((line) => line.trim()), ...installedBy(installs, /\bpip3?\b/)]),
  ].filter(isNews);
  const packages = [...new Set(installedBy(installs, /\bapt(-get)?\b/))].filter(
    (name) => isNews(name) && /^[a-z0-9][a-z0-9+.:=~-]*$/.test(name),
  );
  const others = installs.filter((line) => !/\b(pip3?|apt(-get)?)\b/.test(line));
  const isAllKnown = forPip.length + packages.length === 0;
  return {
    files: new Map(
      forPip.length > 0 ? [["requirements.txt", fileEntry(`${forPip.join("\n")}\n`)]] : [],
    ),
    packages,
    notCarried: [
      forPip.length > 0 &&
        `The import installs nothing. \`grade verify\` will install what this machine lacks of requirements.txt: ${cut(forPip.join(", "), 200)}.`,
      packages.length > 0 &&
        `The course installs apt packages, which are now under \`packages\`. A container gets them by itself. Without one: sudo apt-get install ${packages.join(" ")}`,
      isAllKnown &&
        installs.length > others.length &&
        `\`${cut(installs.find((line) => !others.includes(line) && /install/.test(line)) ?? "apt-get", 80)}\` and similar commands are not run. Goldleaf says so if the machine lacks a tool that it needs.`,
      ...others.map(
        (line) =>
          `\`${cut(line, 80)}\` is not run, since there is no network while grading. If the code needs more than its framework of tests, provide that.`,
      ),
    ].filter((line) => line !== false),
  };
}

/** Goldleaf installs what a package.json beside assignment.yaml names. */
export function withNodePackages(plan: Plan, { tree }: Course): Plan {
  const manifest = tree.get("package.json");
  const hasPackages = /"(devD|d)ependencies"\s*:\s*\{\s*"/.test(textOf(tree, "package.json"));
  if (manifest === undefined || !hasPackages) return plan;
  const told = "The import installs nothing. `grade verify` will install what package.json names.";
  return {
    ...plan,
    files: new Map([...plan.files, ["package.json", manifest]]),
    notCarried: [...plan.notCarried.filter((line) => !/^`(npm|yarn)\b/.test(line)), told],
  };
}

/** For a course with no install lines, whose requirements.txt often lists the instructor's own tools too. */
export function importedDependencies(course: Course): ReturnType<typeof dependenciesOf> {
  const code = [course.tree, ...course.versions.map(({ tree }) => tree)]
    .flatMap((tree) =>
      [...filesOf(tree)].flatMap(([path, bytes]) => (languageOf(path) ? codeOf(path, bytes) : [])),
    )
    .join("\n");
  const modules = namesIn(code, /^\s*(?:import|from)\s+(\w+)/gm).map((name) => name.toLowerCase());
  const listed = textOf(dependenciesOf([], course).files, "requirements.txt")
    .split("\n")
    .filter(Boolean);
  const nameIn = (line: string) => (/^[\w.-]+/.exec(line)?.[0] ?? "").toLowerCase();
  const used = listed.filter((line) => modules.includes(nameIn(line).replaceAll("-", "_")));
  const unused = listed.filter((line) => !used.includes(line)).map(nameIn);
  const found = dependenciesOf([], {
    ...course,
    tree: new Map([["requirements.txt", fileEntry(used.join("\n"))]]),
  });
  const told = `The course's requirements also list ${cut(unused.join(", "), 200)}, which no code imports by that name. Add any that students need to DIR/requirements.txt.`;
  return { ...found, notCarried: [...found.notCarried, ...(unused.length > 0 ? [told] : [])] };
}
