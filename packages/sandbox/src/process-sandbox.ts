import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { GraderError, OutOfTime, reasonOf } from "@goldleaf/base";
import { fingerprintOf, isReadable } from "./fingerprint.ts";
import type { Job, Outcome } from "./job.ts";
import { type IsolationLevel, scratchFolder } from "./level.ts";
import { helperLimits } from "./limits.ts";
import type { Host, RunOptions, Sandbox, Workspace, WorkspaceContents } from "./machine.ts";
import { RunnerPool } from "./runner-pool.ts";
import type { Scheduler } from "./scheduler.ts";

export interface SandboxContext {
  host: Host;
  scheduler: Scheduler;
  signal: AbortSignal;
}

/** The real sandbox: jobs run as processes, at one level of isolation. */
export class ProcessSandbox implements Sandbox {
  readonly isolation;
  readonly workers: number;
  readonly ignoresCase: boolean;
  readonly #level: IsolationLevel;
  readonly #context: SandboxContext;
  readonly #pool: RunnerPool;
  readonly #toolchain: string[] | undefined;
  /**
   * A workspace for the commands that inspect the machine. They share one runner, to save starting
   * several.
   */
  readonly #noFiles = this.open({ tree: new Map(), scripts: {} });

  /**
   * With a `toolchain`, the sandbox is for students' code. Without one, it is for the instructor's
   * commands.
   */
  constructor(level: IsolationLevel, context: SandboxContext, toolchain?: string[]) {
    const { host, scheduler, signal } = context;
    this.#level = level;
    this.#context = context;
    this.#toolchain = toolchain;
    this.#pool = new RunnerPool(host, level, signal);
    this.isolation = level.isolation;
    // Without a sandbox all programs share /tmp and the network's ports. Two correct ones that
    // chose the same name would spoil each other's runs, so they take turns.
    const mustTakeTurns = toolchain !== undefined && level.scratchParent !== undefined;
    this.workers = mustTakeTurns ? 1 : scheduler.workers;
    this.ignoresCase = level.scratchParent !== undefined && ignoresCase(level.scratchParent);
  }

  open(contents: WorkspaceContents): Workspace {
    return {
      run: (job, options = {}) => this.#run(contents, job, options),
      close: () => this.#pool.close(contents),
    };
  }

  /** Tests the sandbox by running `true`. Returns what went wrong, or undefined if the sandbox works. */
  async problem(): Promise<string | undefined> {
    try {
      const job = { argv: ["true"], limits: helperLimits, log: true };
      const { exitCode, stdout } = await this.#noFiles.run(job);
      return exitCode === 0 ? undefined : stdout.toString().trim();
    } catch (error) {
      this.#context.signal.throwIfAborted();
      return reasonOf((error as Error).cause ?? error);
    }
  }

  async findPrograms(names: string[], pattern: RegExp): Promise<Map<string, string>> {
    const isElsewhere = this.#level.image !== undefined;
    const folders = isElsewhere ? [] : this.#pathFolders();
    const present = isElsewhere
      ? await this.ask('IFS=:; for dir in $PATH; do ls "$dir"; done')
      : folders.flatMap((dir) => readdirSync(dir));
    const all = [...new Set([...names, ...present.filter((name) => pattern.test(name))])];
    const onDisk = (name: string) =>
      (name.includes("/") ? [name] : folders.map((dir) => join(dir, name))).find(existsSync);
    // The sandbox's user may be denied a program that the grader can run.
    const paths =
      this.#toolchain || isElsewhere
        ? await this.ask('for name; do command -v -- "$name" || echo; done', all)
        : all.map(onDisk);
    // Nothing waits for the runner to end here, since closing the sandbox does that.
    void this.#noFiles.close();
    return new Map(all.flatMap((name, i) => (paths[i] ? [[name, paths[i]] as const] : [])));
  }

  fingerprint(programs: Map<string, string>): string {
    if (this.#level.image !== undefined) return this.#level.image;
    const watched = [...programs.values(), ...this.#pathFolders()];
    const { isolation, scratchParent, inherited } = this.#level;
    const about = [isolation, scratchParent, inherited, this.#context.host.node.version];
    return fingerprintOf(about, watched, this.#toolchain ?? []);
  }

  isFree(folderId: string): boolean {
    const { scratchParent } = this.#level;
    return scratchParent === undefined || !existsSync(scratchFolder(scratchParent, folderId));
  }

  close(): Promise<void> {
    return this.#pool.closeAll();
  }

  #run(contents: WorkspaceContents, job: Job, options: RunOptions): Promise<Outcome> {
    const { scheduler, signal } = this.#context;
    const { alone = false, isPartner = false } = options;
    const task = async () => {
      const capped = { ...job, limits: scheduler.cap(job.limits) };
      const attempt = () => this.#pool.run(contents, capped, options);
      // If a runner fails, the job is tried once more in case the cause was temporary. A dialogue is
      // not, since it cannot restart on one side only.
      const outcome = await (job.talks ? attempt() : attempt().catch(attempt))
        .catch((error: Error) => {
          throw new GraderError(`could not run ${job.argv[0]}: ${error.message}`, { cause: error });
        })
        // A run that was ended by the abort says nothing about its program.
        .finally(() => signal.throwIfAborted());
      const { wallSeconds } = capped.limits;
      const metDeadline =
        wallSeconds < job.limits.wallSeconds && outcome.wallSeconds >= wallSeconds;
      if (outcome.limit === "wall" && metDeadline) throw new OutOfTime();
      return outcome;
    };
    return isPartner ? task() : scheduler.run(alone || this.workers === 1, task);
  }

  /** The lines that a shell script prints inside the sandbox. */
  async ask(script: string, args: string[] = []): Promise<string[]> {
    const job = { argv: ["/bin/sh", "-c", script, "sh", ...args], limits: helperLimits };
    return (await this.#noFiles.run(job)).stdout.toString().split("\n");
  }

  #pathFolders(): string[] {
    return this.#level.path.split(":").filter(isReadable);
  }
}

function ignoresCase(dir: string): boolean {
  const inode = (path: string) => (existsSync(path) ? statSync(path).ino : undefined);
  const [upper, lower] = [dir.toUpperCase(), dir.toLowerCase()].map(inode);
  return upper !== undefined && upper === lower;
}
