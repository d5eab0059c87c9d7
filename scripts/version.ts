// `pnpm bump`: applies the changesets. They know nothing of the root package, so this script gives it the
// same version as the others, and adds the release to the root's changelog.
import getReleasePlan from "@changesets/get-release-plan";
import { $, fs, path } from "zx";
import { withRelease } from "./lib/changelog.ts";
import { root } from "./lib/repo.ts";

const { changesets } = await getReleasePlan(root);
const run = $({ cwd: root, preferLocal: true, stdio: "inherit" });
await run`changeset version`;
const { version } = fs.readJsonSync(path.join(root, "tools/grader/package.json"));
await run`npm pkg set version=${version}`;

const changelog = path.join(root, "CHANGELOG.md");
const summaries = changesets.map(({ summary }) => summary);
fs.writeFileSync(changelog, withRelease(fs.readFileSync(changelog, "utf8"), version, summaries));
