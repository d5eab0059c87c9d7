// Without containers, the packages of requirements.txt and package.json that this machine lacks are
// installed into Goldleaf's cache. They stay there, so a regrade has the same versions.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  cut,
  digest,
  filesOf,
  GraderError,
  MissingTool,
  makeFolder,
  type Tree,
  writeWhole,
} from "@goldleaf/base";
import {
  helperLimits,
  type Job,
  type Machine,
  newFolderId,
  type Sandbox,
  withCpu,
} from "@goldleaf/sandbox";
import type { Assignment } from "#model";
import { explainFailedInstall } from "./advice.ts";
import { templateOf } from "./install-script.ts";
import { npmFilesOf, npmPackagesOf, ownNodeModules, requirePortablePackages } from "./npm.ts";
import { requirementsOf } from "./requirements.ts";

interface Install {
  /** The file that lists the packages. */
  list: string;
  packages: string[];
  files: Tree;
  /** A shell script, whose first argument is the folder to make. */
  script: string;
  args?: string[];
  /** Beside the files, what else decides the packages' versions. */
  key?: string;
}

const installLimits = {
  ...withCpu(helperLimits, 900),
  memoryMiB: 4096,
  diskMiB: 4096,
  processes: 1024,
};

const npmScript = `set -e; mkdir -p "$1"; cp -R . "$1"; cd "$1"
npm install --include=dev --ignore-scripts --no-audit --no-fund`;

/** The same machine with those packages. `openSandbox` opens the one in which students' programs will run. */
export async function withCachedPackages(
  assignment: Assignment,
  machine: Machine,
  openSandbox: () => Promise<Sandbox>,
): Promise<Machine> {
  const own = ownNodeModules(assignment);
  if (machine.installerEnv === undefined) return { ...machine, nodeModules: own };
  const python = await missingFromPython(assignment, openSandbox);
  const files = npmFilesOf(assignment);
  const npm =
    own === undefined && files.size > 0
      ? { list: "package.json", packages: npmPackagesOf(assignment), files, script: npmScript }
      : undefined;
  if (npm) requirePortablePackages(assignment);
  const lacking = python ?? npm;
  if (lacking && (await openSandbox()).isolation === "user")
    throw new MissingTool(
      `${assignment.name} needs ${lacking.packages.join(", ")} of its ${lacking.list}. Without a sandbox, root's programs run as a user who cannot read Goldleaf's cache, so install those packages yourself. See \`grade doctor\`.`,
    );
  const nodeModules = npm ? join(await installed(npm, machine), "node_modules") : own;
  return {
    ...(python ? machine.withToolchain(await installed(python, machine)) : machine),
    nodeModules,
  };
}

async function missingFromPython(
  assignment: Assignment,
  openSandbox: () => Promise<Sandbox>,
): Promise<Install | undefined> {
  const requirements = requirementsOf(assignment);
  if (requirements === undefined) return undefined;
  const argv = ["python3", "-I", "-c", templateOf("missing.py"), ...requirements.packages];
  const { exitCode, stdout } = await runOnce(await openSandbox(), { argv, limits: helperLimits });
  // If Python is needed and absent, the check of the assignment's tools says so.
  const [about = "", ...packages] = exitCode === 0 ? `${stdout}`.trim().split("\n") : [];
  if (packages.length === 0) return undefined;
  const [fromSource] = requirements.fromSource;
  if (fromSource !== undefined)
    throw new GraderError(
      `requirements.txt has the line "${fromSource}", and Goldleaf runs no package's own install script on this machine. Name a wheel in its place, install it yourself, or give --container.`,
    );
  const { files } = requirements;
  const script = templateOf("python-packages.sh");
  return {
    list: "requirements.txt",
    packages,
    files,
    script,
    args: about.split("\t", 1),
    key: about,
  };
}

/**
 * Returns the folder that holds the packages, and installs them first if need be. Each attempt has a folder
 * of its own, so two commands can install at once.
 */
async function installed(install: Install, machine: Machine): Promise<string> {
  const { list, packages, files, script, args = [], key } = install;
  const parent = join(machine.cache.folder, "packages");
  const record = join(parent, digest(list, files, key).slice(0, 24));
  const earlier = existsSync(record) ? join(parent, readFileSync(record, "utf8")) : undefined;
  if (earlier && existsSync(earlier)) return earlier;

  machine.tell(
    `Installing these packages of ${list} into Goldleaf's cache, once: ${cut(packages.join(", "), 2000)}`,
  );
  makeFolder(machine.cache.folder, 0o700);
  const name = newFolderId();
  const folder = join(parent, name);
  try {
    const { exitCode, stdout } = await runOnce(machine.trusted, {
      argv: ["/bin/sh", "-c", script, "sh", folder, ...args],
      files: filesOf(files),
      env: machine.installerEnv,
      limits: installLimits,
      log: true,
      keepsEnd: true,
    });
    if (exitCode !== 0)
      throw new GraderError(
        `the packages of ${list} could not be installed. ${explainFailedInstall(`${stdout}`)}`,
      );
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
  writeWhole(record, name);
  return folder;
}

function runOnce(sandbox: Sandbox, job: Job) {
  const workspace = sandbox.open({ tree: new Map(), scripts: {} });
  return workspace.run(job).finally(workspace.close);
}
