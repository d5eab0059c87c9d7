// Mistakes that the schema cannot see, and that would give wrong grades or baffling errors.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { split } from "shlex";
import { isInside } from "../base/paths.ts";
import { programFile } from "./program-file.ts";
import type { Config } from "./schema.ts";

type Key = PropertyKey[];

/** Each as the key at fault and what to do about it. */
export function* mistakesIn(config: Config, dir: string): Generator<[Key, string]> {
  const { reference, explain, submission, groups, shrink } = config;
  const inGroups = (name: "generate" | "command" | "cases") =>
    groups.map((group, index): [Key, string | undefined] => [["groups", index, name], group[name]]);

  const instructors: [Key, string | null | undefined][] = [
    [["reference"], reference],
    [["explain"], explain],
    ...inGroups("generate"),
  ];
  for (const [key, command] of instructors) {
    if (command?.includes("{assignment}\\")) yield [key, "write paths with /, not \\"];
    const isOwnFile = (word: string) =>
      /^[^/].*[./]/.test(word) && statSync(resolve(dir, word), { throwIfNoEntry: false })?.isFile();
    const relative = split(command ?? "").find(isOwnFile);
    if (relative)
      yield [
        key,
        `this runs in a scratch folder, so write {assignment}/${relative.replace(/^\.\//, "")}`,
      ];
  }

  const students: [Key, string | undefined][] = [
    [["submission", "run"], submission.run],
    [["submission", "build"], submission.build],
    ...inGroups("command"),
  ];
  for (const [key, command] of students) {
    if (!command?.includes("{assignment}")) continue;
    yield [key, "a submission cannot see {assignment}; hand it your files with submission.provide"];
  }

  for (const [index, { generate, memcheck }] of groups.entries()) {
    if (generate !== undefined && !generate.includes("{out}")) {
      yield [["groups", index, "generate"], "the generator must be told where to write: {out}"];
    }
    if (memcheck && programFile(config) === undefined) {
      const wanted = "submission.run must start the student's own program, such as ./main";
      yield [["groups", index, "memcheck"], `valgrind would check another program; ${wanted}`];
    }
  }
  if (reference === null && (shrink || groups.some(({ generate }) => generate))) {
    yield [["reference"], '"shrink" and "generate" need a reference'];
  }

  const folders: [Key, string | undefined][] = [
    ...inGroups("cases"),
    [["submission", "provide"], submission.provide],
  ];
  for (const [key, inner] of folders) {
    for (const [, outer] of folders) {
      const [a, b] = [inner, outer].map((name) => resolve(dir, name ?? "")) as [string, string];
      if (inner && outer && a !== b && b !== dir && isInside(a, b))
        yield [key, `"${inner}" lies inside "${outer}"; put the two side by side`];
    }
  }
}
