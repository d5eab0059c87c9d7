import { join, posix } from "node:path";
import { GraderError } from "../base/errors.ts";
import { groupBy } from "../base/group-by.ts";
import { shown } from "../base/paths.ts";
import { compareNames } from "../base/text.ts";
import type { Files } from "../base/tree.ts";
import type { StoredCase } from "./model.ts";
import { caseSchema } from "./schema.ts";
import { readYaml } from "./yaml-file.ts";

/** Makes a case of each folder among `files`. Files beside the folders are passed over. */
export function parseCases(dir: string, files: Files, args: string[]): StoredCase[] {
  const nested = [...files].filter(([path]) => path.includes("/"));
  return [...groupBy(nested, ([path]) => path.slice(0, path.indexOf("/")))]
    .sort(([a], [b]) => compareNames(a, b))
    .map(([name, own]) => {
      const inside = new Map(own.map(([path, bytes]) => [path.slice(name.length + 1), bytes]));
      return parseCase(name, join(dir, name), inside, args);
    });
}

function parseCase(name: string, dir: string, files: Files, args: string[]): StoredCase {
  const yaml = files.get("case.yaml") ?? Buffer.alloc(0);
  const { value: config, placeOf } = readYaml(shown(join(dir, "case.yaml")), yaml, caseSchema);
  // Windows hides the ending that its editors add.
  const meant = {
    "case.yml": "case.yaml",
    "case.yaml.txt": "case.yaml",
    "stdin.txt": "stdin",
    "expected/stdout.txt": "expected/stdout",
  };
  const named = [...(config.args ?? args), config.stdin, ...Object.values(config.expected)];
  for (const [wrong, right] of Object.entries(meant)) {
    if (!files.has(wrong) || files.has(right) || named.includes(wrong)) continue;
    throw new GraderError(`${shown(join(dir, wrong))}: rename it to ${right}`);
  }

  const stdinName = posix.normalize(config.stdin ?? "stdin");
  if (config.stdin !== undefined && !files.has(stdinName)) {
    throw new GraderError(`${placeOf(["stdin"])}: the case has no file "${config.stdin}"`);
  }

  const renamed = Object.entries(config.expected).map(
    ([output, path]) => [output, posix.normalize(path)] as const,
  );
  const goldens = new Map(renamed);
  const inputs: Files = new Map();
  for (const [path, bytes] of files) {
    if (renamed.some(([, golden]) => golden === path)) continue;
    const output = /^expected\/(.+)/s.exec(path)?.[1];
    if (output === undefined) {
      if (path !== "case.yaml" && path !== stdinName) inputs.set(path, bytes);
    } else if (!goldens.has(output)) {
      goldens.set(output, path);
    }
  }

  const expected: Files = new Map();
  for (const [output, path] of goldens) {
    const bytes = files.get(path);
    if (bytes !== undefined) expected.set(output, bytes);
  }
  const stdin = files.get(stdinName) ?? Buffer.alloc(0);
  const input = { args: config.args ?? args, files: inputs, stdin };
  return { name, dir, input, expected, goldens, exitCode: config.exitCode, only: config.only };
}
