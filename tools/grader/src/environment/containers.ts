import { existsSync, lstatSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { GraderError, isInside, MiB, maxFileMiB, readEntry, type Tree } from "@goldleaf/base";
import type { Machine } from "@goldleaf/sandbox";
import { assignmentFiles, instructorWords, readsOwnFolder } from "#assignment";
import type { Assignment } from "#model";
import { explainFailedInstall } from "./advice.ts";
import { installFiles } from "./install-script.ts";
import { npmFilesOf } from "./npm.ts";

const nodeModules = "/opt/goldleaf-npm/node_modules";

/**
 * Returns a machine that runs this assignment's environment in containers, unless none are needed on
 * this computer.
 */
export async function inContainers(
  assignment: Assignment,
  machine: Machine,
  isSandboxRequired: boolean,
): Promise<Machine | undefined> {
  const containers = await machine.inContainers(
    {
      name: assignment.name,
      image: assignment.image,
      files() {
        requireOwnCommandsInside(assignment);
        return installFiles(assignment);
      },
      explain: explainFailedInstall,
      assignmentFiles: () => ownFiles(assignment, machine),
    },
    isSandboxRequired,
  );
  return containers && npmFilesOf(assignment).size > 0
    ? { ...containers, nodeModules }
    : containers;
}

function requireOwnCommandsInside(assignment: Assignment): void {
  const { dir } = assignment;
  const outside = instructorWords(assignment).find(
    (word) =>
      word.startsWith("{assignment}") &&
      !isInside(resolve(word.replace("{assignment}", () => dir)), dir),
  );
  if (outside)
    throw new GraderError(
      `${outside} lies outside the assignment's folder, which is all that a container gets. Move it there, or put a link to it there.`,
    );
}

function ownFiles(assignment: Assignment, { warn }: Machine): Tree {
  const { dir } = assignment;
  if (!readsOwnFolder(assignment)) return new Map();
  // These were made for this machine, and can be very large.
  const skipped = ["node_modules", ".git", ".venv", "venv"].map((name) => join(dir, name));
  const files: Tree = new Map();
  for (const path of assignmentFiles(assignment, skipped).filter(existsSync)) {
    if (lstatSync(path).size <= maxFileMiB * MiB) files.set(relative(dir, path), readEntry(path));
    else
      warn(
        `your commands in containers do not get ${relative(dir, path)}, which is over ${maxFileMiB} MiB`,
      );
  }
  if (npmFilesOf(assignment).size > 0)
    files.set("node_modules", { kind: "link", target: nodeModules });
  return files;
}
