// The programs and libraries that an assignment needs, without its having to name their packages.

import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { quote, split } from "shlex";
import { instructorCommands, instructorWords } from "#assignment";
import { instruments } from "#instruments";
import { expectedPaths } from "#intake";
import { languages, namesIn, packageOf } from "#languages";
import { type Assignment, shellLinesOf } from "#model";
import { ipython, type Need, needsOfFrameworks } from "#unit-tests";
import { requirementsOf } from "./requirements.ts";

/** These programs are in Ubuntu's smallest image, or are built into the shell. */
const alwaysThere = new Set(
  `. : [ awk basename bash cat cd chmod cmp comm cp cut date diff dirname do done echo elif else env esac eval exec exit
  export expr false fi find for grep gzip head if ln ls mkdir mktemp mv node od paste printf pwd read rm sed seq set sh sleep
  sort tail tar tee test then timeout touch tr true ulimit uniq until wc while xargs`.split(/\s+/),
);

const allLinesOf = ({ submission, groups }: Assignment) => [
  ...[submission.prebuild, submission.build, submission.run].flatMap((line) => line ?? []),
  ...groups.flatMap(shellLinesOf),
];

/** The words of the `#!` lines of the instructor's scripts that are started directly. */
const interpretersOf = (assignment: Assignment) =>
  instructorCommands(assignment).flatMap((command) => {
    const [start = ""] = split(command);
    const path = start.replace("{assignment}", () => assignment.dir);
    const isOwn = path !== start && existsSync(path) && statSync(path).isFile();
    return (
      (isOwn &&
        /^#!(.*)/
          .exec(readFileSync(path).toString("latin1", 0, 200))?.[1]
          ?.trim()
          .split(/\s+/)) ||
      []
    );
  });

const isProgram = ({ probe, install }: Need) => probe.startsWith("command -v ") && !install;

const withoutRepeats = (needs: Need[]) => [
  ...new Map(needs.map((need) => [need.probe, need])).values(),
];

/**
 * The programs in `submission.needs`, the well-known ones that the assignment's commands start, and those
 * that Goldleaf itself runs.
 */
export function programsOf(assignment: Assignment): Need[] {
  const { submission, groups } = assignment;
  const words = [
    ...instructorWords(assignment),
    ...interpretersOf(assignment),
    ...allLinesOf(assignment).join(" ").split(/\s+/),
  ];
  const used = words
    .map((word) => (dirname(word) === "/usr/bin" ? basename(word) : word))
    .filter((word) => packageOf.has(word));
  const ofLanguage = languages.find(({ name }) => name === assignment.language)?.usualTools ?? [];
  const ofInstruments = instruments
    .filter(({ key }) => groups.some((group) => group.instruments.includes(key)))
    .flatMap(({ program }) => program ?? []);
  const { fromSource } = requirementsOf(assignment) ?? {};
  const ofPip = fromSource
    ? ["python3", ...(fromSource.some((line) => line.includes("git+")) ? ["git"] : [])]
    : [];
  const named = [...submission.needs, ...ofLanguage, ...used, ...ofInstruments, ...ofPip].filter(
    (name) => name !== "node",
  );
  return withoutRepeats([
    ...needsOfFrameworks(assignment, groups).filter(isProgram),
    ...named.map((name) => ({
      name,
      probe: `command -v ${quote(name)}`,
      package: packageOf.get(name) ?? basename(name),
    })),
  ]);
}

/** What the frameworks of tests need beside those programs. */
export function librariesOf(assignment: Assignment): Need[] {
  // A student may submit a notebook in place of any `.py` file.
  const mayRunNotebook = expectedPaths(assignment).some((path) => /\.(py|ipynb)$/.test(path));
  return withoutRepeats([
    ...needsOfFrameworks(assignment, assignment.groups).filter((need) => !isProgram(need)),
    ...(mayRunNotebook ? [ipython] : []),
  ]);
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
