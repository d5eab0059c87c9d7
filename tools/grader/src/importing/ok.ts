// Imports an assignment for Berkeley's `ok`, which is a program of that name in the course's folder.
import { posix } from "node:path";
import { partOf, textOf, under } from "@goldleaf/base";
import { join } from "shlex";
import * as z from "zod";
import { isDocument } from "./names.ts";
import { refusal, toolAsReferee } from "./other-tools.ts";
import type { Importer, PlannedGroup } from "./plan.ts";

const schema = z.object({
  src: z.array(z.string()),
  default_tests: z.array(z.string()).optional(),
});
const command = "python3 ok --local --score --score-out {results}";

export const ok: Importer = ({ tree, place }) => {
  const path = [...tree.keys()].find(
    (name) => /^[^/]+\.ok$/.test(name) && textOf(tree, name).includes('"src"'),
  );
  if (path === undefined) return undefined;
  const sign = `${place} is graded by ok, as ${path} shows`;
  if (!tree.has("ok"))
    throw refusal(`${sign}, and lacks the program ok. Copy it there, and import again.`);
  const { src, default_tests: named } = readConfig(textOf(tree, path), path);
  const work = partOf(tree, (name) => src.includes(name));
  const rest = partOf(
    tree,
    (name) => !work.has(name) && !isDocument(name) && !name.startsWith("."),
  );
  const isOfOk = (name: string) => name === "ok" || name === path || name.startsWith("tests/");
  const inFiles = [...rest.keys()]
    .filter((name) => /^tests\/(?!__init__)[^/]+\.py$/.test(name))
    .map((name) => posix.parse(name).name)
    .filter((name) => named?.includes(name) ?? true);
  const inDocstrings = named?.filter((name) => !inFiles.includes(name));
  // A file worth 0 points holds only questions that students answer to unlock it, and ok does not score it.
  const scored = inFiles.filter(
    (name) => !/^ *["']points["']: *0\b(?!\.\d*[1-9])/m.test(textOf(rest, `tests/${name}.py`)),
  );
  const hasDoctests =
    inDocstrings?.length ?? src.some((name) => textOf(work, name).includes(">>>"));
  const groups: PlannedGroup["keys"][] = [];
  // Goldleaf runs the doctests itself, because ok would read them from docstrings that the student can edit.
  if (hasDoctests)
    groups.push({
      name: "doctests",
      points: 100,
      tests: "doctest",
      select: inDocstrings?.map((name) => `*.${name}`),
    });
  const questions = join(scored.flatMap((name) => ["-q", name]));
  if (scored.length > 0)
    groups.push({ name: "ok", points: 100, tests: `${command} ${questions}`, provide: "ok" });
  return {
    origin: "an assignment for ok",
    language: "python",
    submission: { files: src },
    groups: groups.map((keys) => ({ keys, takesPointsOfTests: true })),
    files: new Map(scored.length > 0 ? under("ok", partOf(rest, isOfOk)) : []),
    provided: partOf(rest, (name) => !isOfOk(name)),
    work,
    read: [...rest.keys()].filter(isOfOk),
    own: toolAsReferee("ok", command, rest),
    notCarried: [],
  };
};

function readConfig(text: string, path: string) {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw refusal(`${path} is not the JSON that ok reads.`);
  }
}
