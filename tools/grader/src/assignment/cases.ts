import { join, posix } from "node:path";
import { compareNames, type Files, groupBy, shown } from "@goldleaf/base";
import type { StoredCase } from "#model";
import { idleKeys } from "./idle-keys.ts";
import { caseSchema, marginsOf } from "./schema.ts";
import type { Vocabulary } from "./vocabulary.ts";
import { readYaml } from "./yaml-file.ts";

/** Makes a case of each folder among `files`. Files beside the folders are passed over. */
export function parseCases(
  dir: string,
  files: Files,
  args: string[],
  vocabulary: Pick<Vocabulary, "modes">,
) {
  const mistakes: string[] = [];
  const reader = { args, mistakes, vocabulary, schema: caseSchema(vocabulary) };
  const nested = [...files].filter(([path]) => path.includes("/"));
  const cases = [...groupBy(nested, ([path]) => path.slice(0, path.indexOf("/")))]
    .sort(([a], [b]) => compareNames(a, b))
    .map(([name, own]) => {
      const inside = new Map(own.map(([path, bytes]) => [path.slice(name.length + 1), bytes]));
      return parseCase(name, join(dir, name), inside, reader);
    });
  return { cases, mistakes };
}

/** Windows hides the extra extension that its editors add, so these wrong names are easy to miss. */
const misnamed = {
  "case.yml": "case.yaml",
  "case.yaml.txt": "case.yaml",
  "stdin.txt": "stdin",
  "expected/stdout.txt": "expected/stdout",
};

interface CaseReader {
  args: string[];
  mistakes: string[];
  vocabulary: Pick<Vocabulary, "modes">;
  schema: ReturnType<typeof caseSchema>;
}

function parseCase(name: string, dir: string, files: Files, reader: CaseReader) {
  const { args, mistakes, schema, vocabulary } = reader;
  const bytes = files.get("case.yaml");
  const yaml = bytes && readYaml(shown(join(dir, "case.yaml")), bytes, schema, schema);
  const config = yaml?.value ?? schema.parse({});
  mistakes.push(...(yaml?.mistakes ?? []));
  for (const [key, problem] of idleKeys(config, config.compare, vocabulary))
    mistakes.push(`${yaml?.placeOf([key])}: ${problem}`);

  const named = [...(config.args ?? args), config.stdin, ...Object.values(config.expected)];
  for (const [wrong, right] of Object.entries(misnamed)) {
    if (!files.has(wrong) || files.has(right) || named.includes(wrong)) continue;
    mistakes.push(`${shown(join(dir, wrong))}: rename it to ${right}`);
  }
  const stdinName = posix.normalize(config.stdin ?? "stdin");
  if (config.stdin !== undefined && !files.has(stdinName)) {
    mistakes.push(`${yaml?.placeOf(["stdin"])}: the case has no file "${config.stdin}"`);
  }

  const renamed = Object.entries(config.expected).map(
    ([output, path]) => [output, posix.normalize(path)] as const,
  );
  const goldens = new Map(renamed);
  const inputs: Files = new Map();
  for (const [path, content] of files) {
    if (renamed.some(([, golden]) => golden === path)) continue;
    const output = /^expected\/(.+)/s.exec(path)?.[1];
    if (output === undefined) {
      if (path !== "case.yaml" && path !== stdinName) inputs.set(path, content);
    } else if (!goldens.has(output)) {
      goldens.set(output, path);
    }
  }

  const expected: Files = new Map();
  for (const [output, path] of goldens) {
    const golden = files.get(path);
    if (golden !== undefined) expected.set(output, golden);
  }
  const stdin = files.get(stdinName) ?? Buffer.alloc(0);
  const input = { args: config.args ?? args, files: inputs, stdin };
  const {
    exitCode,
    mayThrow,
    only,
    args: _,
    stdin: __,
    expected: ___,
    tolerance,
    ...keys
  } = config;
  const written = { ...keys, ...(tolerance !== undefined && { tolerance: marginsOf(tolerance) }) };
  const own = Object.keys(written).length > 0 ? written : undefined;
  const stored = { dir, goldens, stdin: config.stdin };
  return { name, input, expected, exitCode, mayThrow, only, own, stored } satisfies StoredCase;
}
