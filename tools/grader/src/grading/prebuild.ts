// `submission.prebuild`. It sees no student's file, so nothing that one submits can reach another.

import { GraderError, type Tree } from "@goldleaf/base";
import type { Program } from "#build";
import { judgeBuild } from "#compare";

/** The provided files, which are `program`'s source, with all that its build makes of them. */
export async function prebuilt(program: Program): Promise<Tree> {
  const build = await program.build().finally(() => program.close());
  const failure = judgeBuild(build, program.recipe);
  if (failure)
    throw new GraderError(`submission.prebuild failed, so nothing was graded:\n${failure.log}`);
  return build.tree;
}
