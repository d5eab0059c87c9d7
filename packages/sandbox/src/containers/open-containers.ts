// Opens a machine that runs everything in containers of one image. Students' code, the solution and the
// instructor's commands each get separate containers.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import {
  GraderError,
  makeFolder,
  once,
  readEntry,
  type Tree,
  under,
  writeWhole,
} from "@goldleaf/base";
import { join as joinWords } from "shlex";
import type { IsolationLevel } from "../level.ts";
import type { Environment, Host, Machine } from "../machine.ts";
import type { ProcessSandbox } from "../process-sandbox.ts";
import type { Scheduler } from "../scheduler.ts";
import { containerLevel } from "./container-level.ts";
import { ContainerSupply } from "./container-supply.ts";
import type { Engine } from "./engine.ts";
import { imageOf, nodeFolder } from "./image.ts";
import { type ContainerPlan, ownFolder } from "./start-container.ts";
import { systemCallFilter } from "./system-calls.ts";

export interface Parts {
  host: Host;
  engine: Engine;
  /** The machine without containers. */
  outer: Machine;
  scheduler: Scheduler;
  open(level: IsolationLevel, toolchain?: string[]): ProcessSandbox;
  onClose(close: () => Promise<void>): void;
  tell(message: string): void;
}

export async function openContainers(environment: Environment, parts: Parts): Promise<Machine> {
  const { host, engine, outer, open, tell } = parts;
  const image = await imageOf(environment, engine, host, tell);
  const runner = readFileSync(host.scripts.runner);
  const [plan, supply] = await workingPlan({ host, engine, image, runner }, parts);

  const commands = [...host.scripts.commands];
  const pathOf = (script: string) => `commands/${basename(script)}`;
  // These files are never put in the image, since they may reveal the answers.
  const instructorFiles = once(
    (): Tree =>
      new Map([
        ...commands.map(([, script]) => [pathOf(script), readEntry(script)] as const),
        ...under("assignment", environment.assignmentFiles()),
      ]),
  );
  const machine: Machine = {
    ...outer,
    trusted: open(containerLevel(plan, supply, [], instructorFiles)),
    confined: async ({ toolchain }) => open(containerLevel(plan, supply, toolchain), toolchain),
    installed: new Map(
      commands.map(([name, script]) => [
        name,
        [`${nodeFolder}/bin/node`, `${ownFolder}/${pathOf(script)}`],
      ]),
    ),
    assignmentDir: `${ownFolder}/assignment`,
    inContainers: async () => machine,
  };
  return machine;
}

/**
 * Tests whether the engine accepts our filter of system calls. If it does not, the engine's own filter
 * is used.
 */
async function workingPlan(plain: ContainerPlan, { outer, scheduler, open, onClose }: Parts) {
  const { cache } = outer;
  const filter = join(cache.folder, "system-calls.json");
  const canKeepFilter = tryTo(() => {
    makeFolder(cache.folder, 0o700);
    writeWhole(filter, systemCallFilter);
  });
  let problem: string | undefined;
  for (const plan of canKeepFilter ? [{ ...plain, filter }, plain] : [plain]) {
    const supply = new ContainerSupply(plan, scheduler);
    onClose(() => supply.close());
    const sandbox = open(containerLevel(plan, supply, []));
    problem = await sandbox.problem();
    if (problem === undefined) scheduler.limitTo(await roomIn(sandbox));
    void sandbox.close();
    if (problem === undefined) return [plan, supply] as const;
  }
  const trial = joinWords([
    plain.engine.name,
    "run",
    "--rm",
    plain.image.id.replace("sha256:", "").slice(0, 12),
    "true",
  ]);
  throw new GraderError(
    `${plain.engine.name} cannot run a container here (${problem}).\nTry \`${trial}\` to see whether the engine itself works, and see \`grade doctor\`.`,
  );
}

/** The memory assumed for one container with its program or compiler, and for the engine itself. */
const [jobMiB, engineMiB] = [768, 384];

/** How many programs fit at once. An engine's virtual machine can be far smaller than the computer. */
async function roomIn(sandbox: ProcessSandbox): Promise<number> {
  const [cpus, kiB] = (await sandbox.ask("nproc; grep MemTotal /proc/meminfo")).map((line) =>
    Number(/\d+/.exec(line)?.[0]),
  );
  const fitting = Math.floor(((kiB as number) / 1024 - engineMiB) / jobMiB);
  return Math.max(1, Math.min(cpus as number, fitting) || 1);
}

function tryTo(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}
