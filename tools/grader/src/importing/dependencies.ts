// What a course's install lines would have installed. None of them is run.

import { cut, fileEntry, type Tree, textOf } from "@goldleaf/base";
import type { Course } from "./plan.ts";
import { installedBy } from "./shell-lines.ts";

/** Goldleaf brings these, or asks for them itself. */
const known =
  /^(gradescope[-_]utils|pytest|pip|setuptools|wheel|python[\d.]*(-pip|-dev)?|default-.*|g\+\+|gcc|make|build-essential|maven|bash|ca-certificates.*)($|[=<>~ ])/i;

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
        `\`${cut(installs.find((line) => !others.includes(line) && /install/.test(line)) ?? "apt-get", 80)}\` and its like are not run. Goldleaf says so if the machine lacks a tool that it needs.`,
      ...others.map(
        (line) =>
          `\`${cut(line, 80)}\` is not run, since there is no network while grading. If the code needs more than its framework of tests, provide that.`,
      ),
    ].filter((line) => line !== false),
  };
}
