// Runs `submission.prebuild`. It sees no student's files, so nothing from one submission can reach
// another.

import { GraderError, type Tree } from "@goldleaf/base";
import type { Program } from "#build";
import { judgeBuild } from "#compare";

/**
 * Builds the provided files, which are `program`'s source, and returns them with all that the build
 * produced.
 */
export async function prebuilt(program: Program): Promise<Tree> {
  const build = await program.build().finally(() => program.close());
  const failure = judgeBuild(build, program.recipe);
  if (failure)
    throw new GraderError(`submission.prebuild failed, so nothing was graded:\n${failure.log}`);
  return build.tree;
}
