// Finds a package's validators, and gives each a folder under validators/ in the assignment.
import { posix } from "node:path";
import { type Tree, under } from "@goldleaf/base";
import type { Sandbox } from "@goldleaf/sandbox";
import { isCacheFolder } from "#languages";
import { buildValidator, isScript } from "./build-validator.ts";
import { uniqueNames } from "./names.ts";
import type { ProblemPackage } from "./package.ts";

export interface Validator {
  /** As the package's settings name it. */
  name: string;
  /** The words that come before `path` in the command that starts it. */
  starter: string[];
  /** Within the assignment. */
  path: string;
  files: Tree;
}

/**
 * Builds the output validators. It throws if one cannot be built, because grades would be wrong without
 * it.
 */
export async function outputValidators(source: ProblemPackage, sandbox: Sandbox) {
  const names = source.namesIn("output_validator");
  // Drafts of the newer format wrap the one validator in a second folder.
  const single = names.length === 1 ? `output_validator/${names[0]}` : "output_validator";
  const programs =
    names.length > 0
      ? new Map([[single, source.takeFolder(single)]])
      : programsIn("output_validators", source);
  if (programs.size === 0) {
    source.refuse("problem.yaml", "it asks for an output validator, but the package has none");
  }
  return buildAll(programs, "output", sandbox, (path, reason) => source.refuse(path, reason));
}

export function inputValidators(source: ProblemPackage, sandbox: Sandbox) {
  const programs = ["input_validators", "input_format_validators"].flatMap((dir) => [
    ...programsIn(dir, source),
  ]);
  return buildAll(new Map(programs), "input", sandbox, (path, reason) =>
    source.leaveOut(`${path}: ${reason}`),
  );
}

/** Maps each path in `dir` to a program. Each file or folder is one, and gets a copy of any loose header. */
function programsIn(dir: string, source: ProblemPackage): Map<string, Tree> {
  const names = source
    .namesIn(dir)
    .filter((name) => !/^(\.|readme)/i.test(name) && !isCacheFolder(name));
  if (names.some((name) => isScript(name) && source.tree.has(`${dir}/${name}`))) {
    return new Map([[dir, source.takeFolder(dir)]]);
  }
  const paths = names.map((name) => `${dir}/${name}`);
  const isHeader = (path: string) => /\.(h|hh|hpp)$/.test(path);
  const headers = paths.filter(isHeader).flatMap((path) => [...source.takeFolder(path)]);
  const programs = paths.filter((path) => !isHeader(path));
  return new Map(programs.map((path) => [path, new Map([...headers, ...source.takeFolder(path)])]));
}

async function buildAll(
  programs: Map<string, Tree>,
  role: string,
  sandbox: Sandbox,
  onFailure: (path: string, reason: string) => void,
): Promise<Validator[]> {
  const nameFor = uniqueNames();
  const validators: Validator[] = [];
  for (const [origin, tree] of programs) {
    const built = await buildValidator(tree, sandbox);
    if (typeof built === "string") {
      onFailure(origin, built);
      continue;
    }
    const { name } = posix.parse(origin);
    const dir = `validators/${nameFor(role)}`;
    const files = new Map(under(dir, built.tree));
    validators.push({ name, starter: built.starter, path: `${dir}/${built.file}`, files });
  }
  return validators;
}
