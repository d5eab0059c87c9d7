import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { count, GraderError, realPath, writeZip } from "@goldleaf/base";
import { staffWarnings } from "#assignment";
import { whyUnreviewed } from "#disclosure";
import { installSummary, programsWithoutPackage } from "#environment";
import { filesForGradescope, gradescopeBundle } from "#lms";
import { needsReview } from "#model";
import { fullMarks } from "#score";
import { driverPaths } from "#unit-tests";
import { readyToExport } from "#workflows";
import { assignmentNamed } from "./assignment.ts";
import { secretSeed } from "./flags.ts";
import { graderPath, installedPrograms, installRoot, runnerPath, templates } from "./install.ts";
import { type Invocation, withMachine } from "./invocation.ts";
import { printLine, warn } from "./output.ts";

interface Flags {
  out: string;
  seed?: string;
  minutes: number;
  toolchain?: string[];
  container?: boolean;
}

export async function run(invocation: Invocation, given: string, flags: Flags) {
  const assignment = assignmentNamed(given);
  const { out, minutes, seed = secretSeed() } = flags;
  if (existsSync(out) && !readFileSync(out).includes("goldleaf/tools/grader/")) {
    throw new GraderError(`${out} exists, and is not an earlier export; choose another name`);
  }
  if (assignment.submission.toolchain.length > 0 || flags.toolchain) {
    warn("a toolchain is not exported; name its apt packages under `packages`");
  }
  if (assignment.image !== undefined)
    warn(
      `Gradescope starts from its own image, and not from ${assignment.image}; name what that lacks under \`packages\` or in requirements.txt`,
    );
  const unknown = programsWithoutPackage(assignment);
  if (unknown.length > 0)
    warn(
      `no package is known for ${unknown.join(", ")}. If Gradescope's Ubuntu lacks that, name its package under \`packages\``,
    );
  staffWarnings(assignment).forEach(warn);
  const files = filesForGradescope(assignment, [realPath(out)]);
  await withMachine(invocation, flags, (machine) =>
    readyToExport(assignment, assignment.groups, machine, seed),
  );
  const hasFramework = assignment.groups.some(({ source }) => source.needs.framework);
  const programs = [
    join(installRoot, "package.json"),
    graderPath,
    runnerPath,
    ...installedPrograms().values(),
    ...(hasFramework ? driverPaths() : []),
  ];
  const install = { root: installRoot, files: programs, templates };
  await writeZip(out, gradescopeBundle(assignment, files, install, { seed, minutes }));

  const byHand = assignment.groups.filter(({ source }) => source.kind === "manual");
  const automatic = assignment.groups.filter((group) => !byHand.includes(group));
  const held = new Set([...files.keys()].map((path) => path.replace(/\/.*/s, "/")));
  printLine(`Wrote ${out}. Upload it as the autograder, and keep it from students.
  Seed      ${seed}${flags.seed === undefined ? "  (secret; give it as --seed to get the same inputs again)" : ""}
  Holds     ${[...held].join(", ")}
  Installs  ${["Node", ...installSummary(assignment)].join(", ")}
  Set on Gradescope: ${fullMarks(automatic)} points for the autograder, and a timeout of at least ${minutes} minutes`);
  for (const { name, points } of byHand)
    printLine(
      `  Add a question that is marked by hand for the group ${name}, worth ${count(points, "point")}.`,
    );
  for (const group of assignment.groups.filter((group) => needsReview(group, assignment)))
    printLine(`  Left out the group ${group.name}, ${whyUnreviewed}.`);
  return 0;
}
