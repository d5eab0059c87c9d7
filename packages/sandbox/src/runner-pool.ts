import { MiB, sizeOf } from "@goldleaf/base";
import type { Job, Limits, Outcome } from "./job.ts";
import type { IsolationLevel } from "./level.ts";
import type { Host, RunOptions, WorkspaceContents } from "./machine.ts";
import { RunnerProcess } from "./runner-process.ts";

interface IdleRunner {
  runner: RunnerProcess;
  contents: WorkspaceContents;
  sawSecret: boolean;
  limits: Limits;
}

/** A runner's disk has this much room for what a build adds, in addition to all that a run may write. */
const maxGrowth = 32 * MiB;

/**
 * Starting a runner takes longer than a small program's cases, so the runner that built a program also
 * runs it.
 */
const hasBuilt = (source: WorkspaceContents, built: WorkspaceContents) =>
  source.isSource === true && source.folderId === built.folderId;

/** Starts runners, and keeps them between jobs. No runner serves two programs. */
export class RunnerPool {
  readonly #host: Host;
  readonly #level: IsolationLevel;
  readonly #signal: AbortSignal;
  /** Each runner, with the size of the files that its disk was made for. */
  readonly #live = new Map<RunnerProcess, number>();
  #idle: IdleRunner[] = [];

  constructor(host: Host, level: IsolationLevel, signal: AbortSignal) {
    this.#host = host;
    this.#level = level;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.closeAll());
  }

  async run(contents: WorkspaceContents, job: Job, options: RunOptions): Promise<Outcome> {
    const { secret = false, talk } = options;
    const { limits } = job;
    const runner = await this.#take(contents, limits, secret);
    try {
      return await runner.run(job, talk);
    } finally {
      if (runner.spent) await this.#end(runner);
      else this.#idle.push({ runner, contents, sawSecret: secret, limits });
    }
  }

  close(contents: WorkspaceContents): Promise<void> {
    return this.#closeIdle((idle) => idle.contents === contents);
  }

  async closeAll(): Promise<void> {
    this.#idle = [];
    await Promise.all([...this.#live.keys()].map((runner) => runner.close()));
  }

  async #take(contents: WorkspaceContents, limits: Limits, secret: boolean) {
    const index = this.#idle.findLastIndex(
      (idle) => idle.contents === contents || this.#canTakeOver(idle, contents),
    );
    const [idle] = index === -1 ? [] : this.#idle.splice(index, 1);
    if (idle && (secret || !idle.sawSecret) && this.#suits(idle.limits, limits)) {
      if (idle.contents !== contents) idle.runner.replaceFiles(contents.tree);
      return idle.runner;
    }
    if (idle) await this.#end(idle.runner);

    const { tree, folderId, scripts } = contents;
    // Two runners cannot share a folder on the machine's own disk.
    if (folderId !== undefined && this.#level.scratchParent !== undefined) {
      await this.#closeIdle((other) => other.contents.folderId === folderId);
    }
    const launch = await this.#level.prepare({
      treeBytes: sizeOf(tree),
      limits,
      folderId,
      scripts,
    });
    this.#signal.throwIfAborted();
    const runner = new RunnerProcess(this.#host, launch, tree);
    this.#live.set(runner, sizeOf(tree));
    void runner.ended.then(() => this.#live.delete(runner));
    return runner;
  }

  #canTakeOver({ runner, contents: held }: IdleRunner, wanted: WorkspaceContents): boolean {
    // In a sandbox, every runner has the same path.
    const hasSamePath =
      this.#level.scratchParent === undefined || held.folderId === wanted.folderId;
    const isOfSeries = held.series !== undefined && held.series === wanted.series && hasSamePath;
    return (
      (isOfSeries || hasBuilt(held, wanted)) &&
      sizeOf(wanted.tree) <= (this.#live.get(runner) ?? 0) + maxGrowth
    );
  }

  /**
   * The kernel's limits are set when a runner starts, so a job with different limits needs a new
   * runner.
   */
  #suits(its: Limits, wanted: Limits): boolean {
    const isSame = its.processes === wanted.processes && its.diskMiB === wanted.diskMiB;
    return isSame || this.#level.isolation === "none";
  }

  async #closeIdle(isMeant: (idle: IdleRunner) => boolean): Promise<void> {
    const meant = this.#idle.filter(isMeant);
    this.#idle = this.#idle.filter((idle) => !isMeant(idle));
    await Promise.all(meant.map(({ runner }) => this.#end(runner)));
  }

  /**
   * An engine takes a while to remove a container. Nothing depends on that, so only `closeAll` waits for
   * it.
   */
  async #end(runner: RunnerProcess): Promise<void> {
    const ended = runner.close();
    if (this.#level.image === undefined) await ended;
  }
}
