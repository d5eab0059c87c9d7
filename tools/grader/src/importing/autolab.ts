// Imports an Autolab lab. Its driver is a whole grader, whose last line of output has each problem's
// score.
import { posix } from "node:path";
import { below, partOf, type Tree, textOf, under } from "@goldleaf/base";
import { quote } from "shlex";
import { isSource } from "./course.ts";
import { isDocument } from "./names.ts";
import type { Importer } from "./plan.ts";

const interpreters: Record<string, string> = { sh: "bash", py: "python3", pl: "perl" };
/** Autolab's own sample marks the students' version of a file in this way. */
const handoutMark = /-handout(?=(\.\w+)?$)/;

export function autolabDriverIn(tree: Tree) {
  const path = [...tree.keys()].find(
    (file) => /(^|\/)driver\.(sh|py|pl)$/.test(file) && textOf(tree, file).includes("scores"),
  );
  if (path === undefined || !tree.has("autograde-Makefile")) return undefined;
  const { dir, base, ext } = posix.parse(path);
  const line = `${interpreters[ext.slice(1)]} ${quote(base)}`;
  return { path, base, line, folder: dir ? below(tree, dir) : tree };
}

export const autolab: Importer = (course) => {
  const driver = autolabDriverIn(course.tree);
  if (driver === undefined) return undefined;
  const { folder, base, line } = driver;
  const handedOut: Tree = new Map(
    [...folder].flatMap(([path, entry]) =>
      handoutMark.test(path) ? [[path.replace(handoutMark, ""), entry] as const] : [],
    ),
  );
  const own = partOf(folder, (path) => !handoutMark.test(path) && !isDocument(path));
  const starter = partOf(handedOut, (path) => isSource(path) && path !== base);
  const work = partOf(own, (path) =>
    starter.size > 0 ? starter.has(path) : isSource(path) && path !== base,
  );
  // Autolab keeps a driver from students, unless the course hands it out itself.
  const isHidden = !course.versions.some(
    ({ namedAs, tree }) => namedAs === "starter" && textOf(tree, base) === textOf(folder, base),
  );
  const keys = { name: "problems", points: 100, tests: `${line} > {results}`, provide: "driver" };
  const place = posix.dirname(driver.path);
  return {
    origin: "an Autolab lab",
    submission: { files: [...work.keys()] },
    groups: [{ keys: { ...keys, ...(isHidden && { hidden: true }) }, takesPointsOfTests: true }],
    files: new Map(
      under(
        "driver",
        partOf(own, (path) => !work.has(path)),
      ),
    ),
    work,
    versions:
      course.versions.length === 0 && starter.size > 0
        ? [
            { place: `${place}/`, tree: work, namedAs: "solution" },
            { place: `the handout's files in ${place}/`, tree: starter, namedAs: "starter" },
          ]
        : undefined,
    notes: [
      "Each problem is out of what the solution scores. A driver has no decoys.",
      ...(isHidden
        ? [
            "Students do not have this driver, so its group is hidden until you publish with --release.",
          ]
        : []),
    ],
    notCarried: [],
  };
};
