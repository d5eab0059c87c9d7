import type { Tree } from "@goldleaf/base";
import type { Job, Limits, Outcome } from "@goldleaf/sandbox";
import type { Build, Variant } from "#build";
import type { Fault, Status, Verdict } from "#model";
/** Watches a run for faults that its output does not show. */
export interface Instrument {
  /** The key that turns it on in a group. */
  key: string;
  about: string;
  /** Its name in messages. */
  tool: string;
  /**
   * The program that it needs, which is also the name of its package. No class is graded without it.
   * An instrument that has none comes with the compiler, and is skipped where it does not work.
   */
  program?: string;
  /** It can watch an ordinary build, and its own build behaves as an ordinary one would. */
  isTransparent?: boolean;
  /** A command that succeeds if the tool works on this machine. */
  selfTest: string[];
  /** For a `Try it` command: the words before the program, and the options that this build lacks. */
  tryIt: {
    run(leaks: boolean): string[];
    options(buildLine: string, files: Tree): string | undefined;
  };
  /** The build that it watches. `programs` are the paths of the wrapped programs, by name. */
  variant(programs: Map<string, string>, file: string | undefined): Variant;
  /** Why it cannot watch `file` of this build, if it cannot. */
  obstacle(build: Build, file: string | undefined): string | undefined;
  /** What this machine lacks, if that is why its build failed. */
  lacking?(build: Build): string | undefined;
  /** The same run, watched. With `leaks`, memory that is never freed is a fault too. */
  watch(job: Job, options: { leaks: boolean }): Job;
  /** False if the tool gave up. Such a run is not cached, because it may finish next time. */
  hasFinished(outcome: Outcome): boolean;
  /** Judges a watched run of a case whose output was right. */
  judge(outcome: Outcome, limits: Limits, tree: Tree): Verdict;
  /** Where a run that failed with `status` went wrong. It changes feedback, never a verdict. */
  locate?(outcome: Outcome, status: Status, tree: Tree): Fault | undefined;
}

/** Shell lines around a run. `after` prints what the run executed, as `coverage.ts` reads it. */
export interface Recorder {
  /** The names of the languages whose runs it can record. */
  languages: string[];
  before?: string;
  after: string;
}
