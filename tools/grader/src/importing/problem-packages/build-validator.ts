// Builds one of a package's validators, once, so that grading only has to start it.
import { posix } from "node:path";
import { cut, decodeOutput, type Tree } from "@goldleaf/base";
import { hasSucceeded, helperLimits, type Sandbox } from "@goldleaf/sandbox";
import { join as joinWords } from "shlex";
import { shellJob } from "#build";
import { entryOf, soleLanguageOf, sourcesOf } from "./programs.ts";

export interface BuiltValidator {
  /** Its source, and all that the build made. */
  tree: Tree;
  /** The words that come before `file` in the command that starts it. */
  starter: string[];
  /** Within `tree`. */
  file: string;
}

type Plan = Omit<BuiltValidator, "tree"> & { build?: string };

/** Returns the reason, as text, if the validator cannot be built. */
export async function buildValidator(
  given: Tree,
  sandbox: Sandbox,
): Promise<BuiltValidator | string> {
  const plan = planFor(given);
  if (plan === undefined) {
    return "it has no build or run script, and is not a program in C, C++, Java, Python 3, JavaScript or sh";
  }
  // A zip from Windows loses the execute bit.
  const tree: Tree = new Map(
    [...given].map(([path, entry]) => [
      path,
      isScript(path) ? { ...entry, executable: true } : entry,
    ]),
  );
  if (plan.build !== undefined) {
    const workspace = sandbox.open({ tree, scripts: {} });
    const job = { ...shellJob(plan.build, helperLimits), changes: true };
    const outcome = await workspace.run(job).finally(() => workspace.close());
    if (!hasSucceeded(outcome)) {
      return `it does not build\n${cut(decodeOutput(outcome.stdout).trim(), 2000)}`.trim();
    }
    for (const [path, entry] of outcome.files) tree.set(path, entry);
  }
  if (tree.get(plan.file)?.kind !== "file") return `its build made no file named ${plan.file}`;
  return { tree, starter: plan.starter, file: plan.file };
}

export const isScript = (path: string): boolean => path === "build" || path === "run";

function planFor(tree: Tree): Plan | undefined {
  if (tree.has("build")) return { build: "./build && chmod +x run", starter: [], file: "run" };
  if (tree.has("run")) return { starter: [], file: "run" };
  const [first = ""] = tree.keys();
  if (tree.size === 1 && first.endsWith(".sh")) return { starter: ["sh"], file: first };

  const language = soleLanguageOf(tree);
  if (language === undefined) return undefined;
  const sources = joinWords(sourcesOf(tree, language).map((path) => `./${path}`));
  const build = language.build?.(sources);
  if (language.run === "./main") {
    // A static program also runs where the libraries are older, as on Gradescope. macOS makes none.
    return { build: `${build} -s -static 2> /dev/null || ${build}`, starter: [], file: "main" };
  }
  const entry = entryOf(tree, language);
  if (entry === undefined) return undefined;
  if (build === undefined) return { starter: language.run.split(" ").slice(0, 1), file: entry };
  const jar = joinWords(["jar", "cfe", "main.jar", posix.parse(entry).name, "-C", "classes", "."]);
  return { build: `${build} -d classes && ${jar}`, starter: ["java", "-jar"], file: "main.jar" };
}
