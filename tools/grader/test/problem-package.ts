// A small problem package, and ways to import it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { parse } from "yaml";
import { folder, read, under } from "./helpers.ts";

export const modern = "problem_format_version: 2025-09\n";

export const readNumber = 'const n = Number(require("fs").readFileSync(0, "utf8"));\n';

/** A package in the older format: print half of a number. */
export const half = {
  "problem.yaml": "name: Half\n",
  "data/sample/1.in": "2\n",
  "data/sample/1.ans": "1\n",
  "data/secret/a.in": "4\n",
  "data/secret/a.ans": "2\n",
  "data/secret/b.in": "5\n",
  "data/secret/b.ans": "2.5\n",
  "submissions/accepted/divide.js": `${readNumber}console.log(n / 2);`,
  "submissions/wrong_answer/shift.js": `${readNumber}console.log(n >> 1);`,
};

export const without = (files, pattern) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !pattern.test(path)));

/** A case in each of these places under data/secret. */
export const secretCases = (...names) => ({
  ...without(half, /^data\/secret/),
  ...Object.fromEntries(
    names.flatMap((name) => [
      [`data/secret/${name}.in`, "4\n"],
      [`data/secret/${name}.ans`, "2\n"],
    ]),
  ),
});

export const scoring = ({ groups }) =>
  groups.map(({ name, points, allOrNothing }) => `${name} ${points}${allOrNothing ? " all" : ""}`);

/** `grade` runs the command, either in this process or as a process of its own. An import must end with `status`. */
export function importingWith(grade, status = 0) {
  async function importIn(cwd, from = "p", flags = []) {
    const { stdout, stderr, exitCode } = await grade(cwd, ["new", "hw", "--from", from, ...flags]);
    if (exitCode !== status) throw new Error(stdout + stderr);
    return { cwd, stdout, yaml: parse(read(cwd, "hw/assignment.yaml")) };
  }

  const imported = (files, ...flags) => importIn(folder(under("p", files)), "p", flags);

  async function refusalIn(cwd, from = "p", flags = []) {
    const { exitCode, stderr } = await grade(cwd, ["new", "hw", "--from", from, ...flags]);
    expect([exitCode, existsSync(join(cwd, "hw"))]).toEqual([2, false]);
    return stderr;
  }

  return { importIn, imported, refusalIn };
}
