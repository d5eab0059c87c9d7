// `pnpm check-changesets`: plans the next release, which fails if a changeset is broken.
// `changeset status` does the same, but it needs the history of a branch that is called main.
import getReleasePlan from "@changesets/get-release-plan";
import { root } from "./lib/repo.ts";

try {
  const { changesets } = await getReleasePlan(root);
  console.log(`All ${changesets.length} changesets can be released.`);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
