import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GraderError, realPath, writeZip } from "@goldleaf/base";
import { staffWarnings } from "#assignment";
import { whyUnreviewed } from "#disclosure";
import {
  filesForGradescope,
  gradescopeBundle,
  packagesOf,
  programsWithoutPackage,
  requirementsOf,
} from "#lms";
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
  const unknown = programsWithoutPackage(assignment);
  if (unknown.length > 0)
    warn(
      `no package is known for ${unknown.join(", ")}. If Gradescope's Ubuntu lacks that, list all that it must install under \`packages\``,
    );
  staffWarnings(assignment).forEach(warn);
  const files = filesForGradescope(assignment, [realPath(out)]);
  await withMachine(invocation, { toolchain: flags.toolchain }, (machine) =>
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

  const held = new Set([...files.keys()].map((path) => path.replace(/\/.*/s, "/")));
  printLine(`Wrote ${out}. Upload it as the autograder, and keep it from students.
  Seed      ${seed}${flags.seed === undefined ? "  (secret; give it as --seed to get the same inputs again)" : ""}
  Holds     ${[...held].join(", ")}
  Installs  ${["Node", ...packagesOf(assignment), ...(requirementsOf(assignment) ? ["requirements.txt"] : [])].join(", ")}
  Set on Gradescope: ${fullMarks(assignment.groups)} points, and a timeout of at least ${minutes} minutes`);
  for (const group of assignment.groups.filter((group) => needsReview(group, assignment)))
    printLine(`  Left out the group ${group.name}, ${whyUnreviewed}.`);
  return 0;
}
