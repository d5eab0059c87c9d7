import type { Assignment } from "../assignment/model.ts";
import { GraderError } from "../base/errors.ts";
import { generateCases } from "../hunt/generate.ts";
import { requireGoldens } from "../judge/goldens.ts";
import { hasFailed } from "../report/model.ts";
import { labelOf } from "../report/view.ts";
import { Cache } from "../run/cache.ts";
import { Reference, trustedWorkspace } from "../run/reference.ts";
import { Slots } from "../run/slots.ts";
import { verify } from "./verify.ts";

/** Refuses to let an assignment out whose goldens are stale, or, given a seed, whose generator fails. */
export async function requireSound(
  assignment: Assignment,
  jobs: number,
  seed?: string,
): Promise<void> {
  requireGoldens(assignment);
  if (assignment.reference === null) return;
  const workspace = trustedWorkspace(new Slots(jobs));
  try {
    const failure = (await verify(assignment, { workspace, jobs })).checks.find(hasFailed);
    if (failure) {
      throw new GraderError(
        `the reference fails ${labelOf(failure)}: ${failure.message}\nSee \`grade verify\`.`,
      );
    }
    const reference = new Reference(assignment, workspace, new Cache(false, () => {}), "");
    for (const group of assignment.groups) {
      if (group.generate && seed)
        await generateCases(group, group.generate, { assignment, reference, seed, jobs });
    }
  } finally {
    await workspace.close();
  }
}
