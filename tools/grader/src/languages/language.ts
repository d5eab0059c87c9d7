import type { Build, Variant } from "../build/build.ts";
import type { Fault, Frame } from "../model/cause.ts";
import type { Files, Tree } from "../model/files.ts";
import type { Job, Limits, Outcome } from "../model/job.ts";
import type { Status, Verdict } from "../model/verdict.ts";

/**
 * What Goldleaf knows of one language. An assignment does not name its language, so each of these
 * applies to every program, and must do nothing to one in another language.
 */
export interface Language {
  /** Added to the environment of every build and run. */
  env?: Record<string, string>;
  dependsOnEnv?(source: Tree): boolean;
  /** An environment, different in each `round`, in which a program that depends on chance shows it. */
  unsettle?(round: number): Record<string, string>;
  /** Programs whose names match are started through a shell script, which comes first on the PATH. */
  wrapper?: { names: RegExp; script(path: string): string };
  /** Matches the names of its source files. */
  sources?: RegExp;
  /** The program that a script's `#!` line should name. */
  interpreter?: string;
  /** What its tools cannot read in this file. UTF-16 goes without saying. */
  chokesOn?(file: SourceFile): Quirk[];
  /** Changes the source before the build. */
  prepare?(tree: Tree): Tree;
  /** The error that ended a program, from its stderr. */
  readError?(stderr: string): UnhandledError | undefined;
  /** The stack that an error or an interruption has printed, innermost first. */
  readStack?(output: string): Frame[];
  /** How to make a program that hangs print its stack. */
  interrupt?: { signal: "INT" | "QUIT"; env?: Record<string, string> };
  /** Whether a program's source prints errors that it has caught, which then look like uncaught ones. */
  printsCaughtErrors?(source: Tree): boolean;
  /** The tools and libraries that an output says are not installed. */
  readMissing?(output: string): Missing[];
  /** The files that an output says it looked for in vain. */
  readNotFound?(output: string): string[];
  /** Matches what its tools say of a source file that is not UTF-8. */
  encodingError?: RegExp;
  /** A sentence with the cause and the cure, if the form of the hand-in is why it failed. */
  explain?(failed: FailedHandIn): string | undefined;
  /** The Debian and Ubuntu package of each of its programs. */
  packages?: Record<string, string>;
  instruments?: Instrument[];
  recorder?: Recorder;
}

/** Shell lines around a run. `after` prints what the run executed, as `coverage.ts` reads it. */
export interface Recorder {
  before?: string;
  after: string;
}

export interface SourceFile {
  path: string;
  /** Its first characters, after any byte-order mark. */
  start: string;
  /** The assignment's `build`, `run` and shell lines. */
  commands: string;
}

/** What an editor on Windows may add to a file. */
export type Quirk = "utf-8-mark" | "crlf";

export interface FailedHandIn {
  /** What its build and its failed runs printed. */
  output: string;
  /** The student's own files. */
  own: Files;
  /** The instructor's files that the student may see. */
  provided: Files;
}

export interface UnhandledError {
  /** The line that names it. */
  line: string;
  /** `broken` is a program that cannot work at all, as with a syntax error or a misspelt name. */
  kind: "broken" | "out-of-memory" | "exception";
}

export interface Missing {
  name: string;
  kind: "tool" | "library";
  /** The shell or the script that complained, where the message names it. */
  reporter?: string;
  /** It could also be a module that the student had to write. */
  mayBeOwn?: boolean;
}

/** Holds a job's memory limit in MiB, for the wrappers of languages that size their own heap. */
export const memoryVariable = "GOLDLEAF_MEMORY_MIB";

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
  /** Its build behaves as a plain one would, so outputs are judged on that build too. */
  isTransparent?: boolean;
  /** A command that succeeds if the tool works on this machine. */
  selfTest: string[];
  /** For a `Try it` command: the words before the program, and the line that builds it. */
  tryIt: { run(leaks: boolean): string[]; build?(line: string): string };
  /** The build that it watches. `programs` are the paths of the wrapped programs, by name. */
  variant(programs: Map<string, string>, file: string | undefined): Variant;
  /** Why it cannot watch `file` of this build, if it cannot. */
  obstacle(build: Build, file: string | undefined): string | undefined;
  /** What this machine lacks, if that is why its build failed. */
  lacking?(build: Build): string | undefined;
  /** The same run, watched. With `leaks`, memory that is never freed is a fault too. */
  watch(job: Job, options: { leaks: boolean }): Job;
  /** False if it gave up, which may be different next time. */
  hasFinished(outcome: Outcome): boolean;
  /** Judges a watched run of a case whose output was right. */
  judge(outcome: Outcome, limits: Limits, tree: Tree): Verdict;
  /** Where a run that failed with `status` went wrong. It changes feedback, never a verdict. */
  locate?(outcome: Outcome, status: Status, tree: Tree): Fault | undefined;
}
