// Reads the settings of nbgrader_config.py that decide what students get and what they score. The file is
// never run.
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { decodeFile, textOf } from "@goldleaf/base";
import { namesIn } from "#languages";
import type { Course } from "./plan.ts";

export const configName = "nbgrader_config.py";

/** The words that start and end each kind of region. */
export type Delimiters = Record<"solution" | "test" | "mark_scheme", [string, string]>;

export function configOf({ tree, place }: Course) {
  // The file lies at the top of the course, which is two folders above source/NAME.
  const above = ["..", "../.."].map((up) => join(resolve(place, up), configName)).find(existsSync);
  const code = tree.has(configName)
    ? textOf(tree, configName)
    : above
      ? decodeFile(readFileSync(above))
      : "";
  const setting = (name: string, value: string) =>
    new RegExp(`^[^#\\n]*\\b${name}\\s*=\\s*${value}`, "m").exec(code)?.at(-1);
  const pair = (kind: string, words: string) =>
    ["begin", "end"].map(
      (side) =>
        setting(`${side}_${kind}_delimeter`, `(["'])(.+)\\1`) ?? `${side.toUpperCase()} ${words}`,
    ) as [string, string];
  const delimiters: Delimiters = {
    solution: pair("solution", "SOLUTION"),
    test: pair("test", "HIDDEN TESTS"),
    mark_scheme: pair("mark_scheme", "MARK SCHEME"),
  };
  return {
    delimiters,
    ignored: namesIn(
      setting("CourseDirectory\\.ignore", "\\[([^\\]]*)") ?? "",
      /["']([^"']+)["']/g,
    ),
    secondsPerCell: Number(setting("Execute\\w*\\.timeout", "([1-9]\\d*)") ?? 30),
  };
}
