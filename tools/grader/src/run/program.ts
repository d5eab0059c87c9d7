import { split } from "shlex";
import type { Assignment, Case } from "../assignment/model.ts";
import { digest } from "../base/digest.ts";
import type { Tree } from "../base/tree.ts";
import { builtTree, sourceTree } from "./build.ts";
import { type Cache, Memo } from "./cache.ts";
import { buildLimits, runLimits, valgrindLimits } from "./limits.ts";
import type { Job, Limits, Outcome } from "./protocol.ts";
import { Referee } from "./referee.ts";
import { valgrindCommand } from "./valgrind.ts";
import { type Place, Workspace } from "./workspace.ts";

export interface Bench {
  assignment: Assignment;
  place: Place;
  cache: Cache;
  /** Of the machine. */
  fingerprint: string;
}

export interface CaseOptions {
  secret: boolean;
  valgrind?: boolean;
  /** In place of the assignment's. A wall-clock time-out under them is taken at its word. */
  limits?: Limits;
  /** Runs it anew, though the same run was made before. */
  again?: boolean;
}

/** One submission, built once. It starts no process for a run whose outcome is in the cache. */
export class Program {
  readonly #bench: Bench;
  #workspace: Workspace;
  #memo: Memo<Outcome> | undefined;
  readonly #referee = new Referee();
  /** The submission's files: after `build`, with what that made. */
  tree: Tree;

  constructor(bench: Bench, submitted: Tree) {
    this.#bench = bench;
    this.tree = sourceTree(bench.assignment, submitted);
    this.#workspace = new Workspace(bench.place, this.tree);
  }

  /** Undefined if the assignment has no build. */
  async build(): Promise<Outcome | undefined> {
    const { assignment, place, cache, fingerprint } = this.#bench;
    const { build } = assignment.submission;
    if (build === undefined) return undefined;

    const job = { ...this.#shellJob(build), changes: true };
    const key = digest("build", fingerprint, place.scripts, this.tree, job);
    let outcome = cache.read<Outcome>(key);
    if (outcome === undefined) {
      outcome = await this.#runFairly(job, false);
      if (lasts(outcome)) cache.write(key, outcome);
      await this.#workspace.close();
    }
    this.tree = builtTree(this.tree, outcome);
    this.#workspace = new Workspace(place, this.tree);
    return outcome;
  }

  run({ input, expected }: Case, options: CaseOptions): Promise<Outcome> {
    const { submission, limits } = this.#bench.assignment;
    const { secret, valgrind = false, again = false } = options;
    const job: Job = {
      argv: [...(valgrind ? valgrindCommand : []), ...split(submission.run), ...input.args],
      files: input.files,
      stdin: input.stdin,
      outputs: [...expected.keys()].filter((name) => name !== "stdout"),
      limits: options.limits ?? (valgrind ? valgrindLimits(runLimits(limits)) : runLimits(limits)),
      report: valgrind,
    };
    return this.#remember([job, again], () =>
      options.limits ? this.#workspace.run(job, { secret }) : this.#runFairly(job, secret),
    );
  }

  command(line: string, secret: boolean): Promise<Outcome> {
    const job = this.#shellJob(line);
    return this.#remember([job], () => this.#runFairly(job, secret));
  }

  async close(): Promise<void> {
    this.#memo?.save();
    await this.#workspace.close();
  }

  #shellJob(line: string): Job {
    const limits = buildLimits(this.#bench.assignment.limits);
    return { argv: ["/bin/sh", "-c", line], limits, log: true };
  }

  #remember(key: unknown[], run: () => Promise<Outcome>): Promise<Outcome> {
    const { cache, fingerprint, place } = this.#bench;
    this.#memo ??= new Memo(cache, digest("runs", fingerprint, place.scripts, this.tree));
    return this.#memo.get(digest(key), run, lasts);
  }

  #runFairly(job: Job, secret: boolean): Promise<Outcome> {
    return this.#referee.run((alone) => this.#workspace.run(job, { secret, alone }));
  }
}

/** Not kept: a run that the machine may have starved or killed, or where valgrind gave up. */
function lasts({ limit, starved, signal, report }: Outcome): boolean {
  if (limit !== undefined) return !(limit === "wall" && starved);
  return signal !== "SIGKILL" && (report.length === 0 || report.includes("</valgrindoutput>"));
}
