import { existsSync, readFileSync } from "node:fs";
import { loadAssignment } from "../assignment/load.ts";
import { GraderError } from "../base/errors.ts";
import { realPath } from "../base/paths.ts";
import { requireSound } from "../engine/preflight.ts";
import { gradescopeBundle, packagesOf } from "../export/gradescope.ts";
import { writeZip } from "../export/write.ts";
import { fullMarks } from "../judge/score.ts";
import { defaultJobs, secretSeed } from "./flags.ts";
import { say, warn } from "./output.ts";

export async function run(given: string, flags: { out: string; seed?: string; minutes: number }) {
  const assignment = loadAssignment(given);
  const { out, minutes, seed = secretSeed() } = flags;
  if (existsSync(out) && !readFileSync(out).includes("goldleaf/tools/grader/")) {
    throw new GraderError(`${out} exists, and is not an earlier export; choose another name`);
  }
  if (assignment.submission.toolchain.length > 0) {
    warn("a toolchain is not exported; name its apt packages under `packages`");
  }
  const bundle = gradescopeBundle(assignment, seed, minutes, [realPath(out)]);
  await requireSound(assignment, defaultJobs, seed);
  await writeZip(out, bundle);
  const held = new Set(
    [...bundle.keys()].flatMap((path) => /^assignments\/[^/]+\/([^/]+\/?)/.exec(path)?.[1] ?? []),
  );

  say(`Wrote ${out}. Upload it as the autograder, and keep it from students.
  Seed      ${seed}${flags.seed === undefined ? "  (secret; give it as --seed to get the same inputs again)" : ""}
  Holds     ${[...held].join(", ")}
  Installs  ${["Node", ...packagesOf(assignment)].join(", ")}
  Set on Gradescope: ${fullMarks(assignment.groups)} points, and a timeout of at least ${minutes} minutes`);
  return 0;
}
