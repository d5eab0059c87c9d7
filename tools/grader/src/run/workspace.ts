import { GraderError } from "../base/errors.ts";
import { sizeOf, type Tree } from "../base/tree.ts";
import { Box } from "./box.ts";
import type { Job, Limits, Outcome } from "./protocol.ts";
import type { Sandbox } from "./sandbox.ts";
import { OutOfTime, type Slots } from "./slots.ts";

export interface Place {
  sandbox: Sandbox;
  slots: Slots;
  /** Shell scripts that come first on the PATH, by name. */
  scripts: Record<string, string>;
}

export interface RunOptions {
  /** With no other program running. */
  alone?: boolean;
  /** The input is hidden. A sandbox that has seen one never runs a visible input. */
  secret?: boolean;
}

/** One set of files, and the runners that hold it. No runner serves two workspaces. */
export class Workspace {
  readonly #place: Place;
  readonly #tree: Tree;
  readonly #idle: { box: Box; sawSecret: boolean; limits: Limits }[] = [];

  constructor(place: Place, tree: Tree = new Map()) {
    this.#place = place;
    this.#tree = tree;
  }

  run(job: Job, { alone = false, secret = false }: RunOptions = {}): Promise<Outcome> {
    const { slots } = this.#place;
    return slots.take(alone, async () => {
      const bounded = { ...job, limits: slots.cap(job.limits) };
      // A runner that fails gets one more chance, in case the cause has passed.
      const outcome = await this.#runOnce(bounded, secret)
        .catch(() => this.#runOnce(bounded, secret))
        .catch((error: Error) => {
          throw new GraderError(`could not run ${job.argv[0]}: ${error.message}`);
        });
      if (outcome.limit === "wall" && bounded.limits.wallSeconds < job.limits.wallSeconds)
        throw new OutOfTime();
      return outcome;
    });
  }

  /** Starts runners ahead of need, so that they load while the grader does. */
  async warm(count: number, limits: Limits): Promise<void> {
    while (this.#idle.length < count)
      this.#idle.push({ box: await this.#open(limits), sawSecret: false, limits });
  }

  async close(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map(({ box }) => box.close()));
  }

  async #runOnce(job: Job, secret: boolean): Promise<Outcome> {
    let idle = this.#idle.pop();
    if (idle && ((idle.sawSecret && !secret) || !this.#suits(idle.limits, job.limits))) {
      await idle.box.close();
      idle = undefined;
    }
    const box = idle?.box ?? (await this.#open(job.limits));
    try {
      return await box.run(job);
    } finally {
      if (box.spent) await box.close();
      else this.#idle.push({ box, sawSecret: secret, limits: job.limits });
    }
  }

  /** The kernel's limits are set when a runner starts. */
  #suits(its: Limits, wanted: Limits): boolean {
    const isSame = its.processes === wanted.processes && its.diskMiB === wanted.diskMiB;
    return isSame || this.#place.sandbox.isolation === "none";
  }

  async #open(limits: Limits): Promise<Box> {
    const { sandbox, scripts } = this.#place;
    return new Box(await sandbox.prepare(sizeOf(this.#tree), limits), this.#tree, scripts);
  }
}

/** For a single job that needs no files. */
export async function runOnce(place: Place, job: Job) {
  const workspace = new Workspace(place);
  return workspace.run(job).finally(() => workspace.close());
}
