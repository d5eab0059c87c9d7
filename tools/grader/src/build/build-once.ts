// Makes the builds that a whole class shares. Each is keyed by all its inputs and runs no student's
// code, so nothing that one student's program writes can reach another student through it.
import { cut, digest, GraderError, type Tree } from "@goldleaf/base";
import type { Outcome } from "@goldleaf/sandbox";
import { badEnding, describeEnding, type GivenLimits } from "#model";
import { shellLimits } from "./limits.ts";
import { type Program, shellJob } from "./program.ts";

export interface SharedBuild {
  /** The files that the build made. */
  made: Tree;
  /** What it printed, if it failed. */
  failure?: string;
}

/** Runs a shell line in a folder that holds just `source`. `scripts` replace the usual wrappers. */
export type BuildOnce = (
  source: Tree,
  line: string,
  scripts?: Record<string, string>,
) => Promise<SharedBuild>;

/** This many builds are held in memory. The others are read from the cache, or made again. */
const maxHeld = 24;

/** `base` is any program of the students' sandbox. */
export function sharedBuilds(base: Program, given: GivenLimits): BuildOnce {
  // The build limit is meant for a student's code, and a framework takes far longer to compile.
  const limits = shellLimits({ ...given, buildSeconds: Math.max(300, given.buildSeconds) });
  const held = new Map<string, Promise<SharedBuild>>();
  async function make(source: Tree, line: string, scripts = {}): Promise<SharedBuild> {
    const program = base.withRecipe({
      source,
      build: shellJob(line, limits),
      warmUp: undefined,
      scripts: { ...base.recipe.scripts, ...scripts },
    });
    const outcome = (await program.build().finally(() => program.close())).outcome as Outcome;
    const ending = badEnding(outcome, limits);
    const failure =
      ending &&
      (ending.by === "status"
        ? outcome.stdout.toString()
        : `error: the compiler ${describeEnding(ending)}`);
    return { made: outcome.files, failure };
  }
  return (source, line, scripts) => {
    const key = digest(source, line, scripts);
    const build = held.get(key) ?? make(source, line, scripts);
    // A map keeps its order, so the build that was asked for longest ago comes first.
    held.delete(key);
    held.set(key, build);
    if (held.size > maxHeld) held.delete(held.keys().next().value as string);
    build.catch(() => held.delete(key));
    return build;
  };
}

/** Throws if a build of Goldleaf's own files failed, which is the machine's fault. */
export function requireBuilt({ made, failure }: SharedBuild, what: string): Tree {
  if (failure !== undefined)
    throw new GraderError(`${what} does not build:\n${cut(failure, 1500)}`);
  return made;
}
