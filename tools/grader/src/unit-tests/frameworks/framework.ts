// Defines what Goldleaf needs from a framework of unit tests. `frameworks.ts` lists the named frameworks.

import type { Files, Tree } from "@goldleaf/base";
import type { Call, Script, Value } from "@goldleaf/inputs";
import type { Job, Limits, Outcome } from "@goldleaf/sandbox";
import type { BuildOnce, Program } from "#build";
import type { Instrument } from "#instruments";
import type { Frame, Group, ReportedTest } from "#model";
import type { TestEvent, UnitTest } from "./events.ts";

export interface Framework {
  /** The value of the key `tests` that chooses this framework. */
  name: string;
  title: string;
  /** The name of the language that its tests are written in. */
  language?: string;
  /** Whether it compiles the student's sources itself, and so does not use `submission.build`. */
  compiles?: boolean;
  /** Matches the built files that depend on no test, which a build with other tests can reuse. */
  keepsBuilt?: RegExp;
  /** Whether `memcheck` and `sanitize` can watch its tests. */
  isWatchable?: boolean;
  /** Matches the paths of the files that change how it works. The instructor's replace the student's. */
  settings?: RegExp;
  /**
   * Matches other paths that the framework reads automatically. Only provided files at these paths are
   * used, and not the solution's or a student's.
   */
  setsAside?: RegExp;
  /** Returns the instructor's settings, merged with the parts of the student's that their code needs. */
  keepsOfSettings?(submitted: Tree, given: Tree): Tree;
  /** Lists the `extra` files that would take the place of a library, or of one of the wanted files. */
  impostors?(files: SubmittedFiles): Promise<string[]>;
  /** What a test without points weighs where other tests have points. The default is 0, as on Gradescope. */
  defaultWeight?: number;
  /**
   * Whether the framework should look for tests in this provided file. It may say yes too often, since
   * only a run decides which tests exist. Absent if Goldleaf does not know which files hold the tests.
   */
  mayHoldTests?(path: string, code: string): boolean;
  /**
   * Whether this file seems to hold tests for this framework. The import and the decoys rely on this
   * guess.
   */
  looksLikeTests?(path: string, code: string): boolean;
  /** What the machine must have in order to run these provided files. */
  needs(provided: Files): Need[];
  /**
   * The files that are laid over the submission, if those are not just the `provided` ones. `shared` has
   * what every group gets: the instructor's settings, and `submission.provide`.
   */
  layOut?(provided: Tree, shared: Tree): Tree;
  /** Makes more test files out of the solution. */
  testsFrom?(solution: Tree, buildOnce: BuildOnce): Promise<Tree>;
  /** Present if the calls that its tests make can be varied. */
  calls?: CallLanguage;
  build(project: Project): Promise<Suite>;
  /** The framework's own runner, with which the guards compare our driver. A shell line has no driver. */
  plain?(project: ProjectFiles): PlainCommand;
  /** The framework's own command for one test. With `instrument`, it is watched as it was in grading. */
  tryIt?(test: UnitTest, project: ProjectFiles, instrument?: Instrument["tryIt"]): string;
}

export interface SubmittedFiles {
  /** The paths that the assignment asks for, whether or not the student has them. */
  expected: string[];
  /** The student's files that the assignment asks for, and the student's other files. */
  wanted: Files;
  extra: Files;
  given: Files;
  /** Absent in the students' copy. */
  solution?: Files;
  buildOnce: BuildOnce;
}

/** A framework's own runner, without Goldleaf's driver. */
export interface PlainCommand {
  /**
   * A shell line that builds and runs the provided tests, and writes their results to {results}. It lets
   * the framework find the tests, and it also works as the `tests` of a group.
   */
  line: string;
  /** What an instructor must do besides, in order to grade with that line. */
  advice?: string;
  /** Files that the line would otherwise have to build, and that a class can share. */
  prebuilt?(project: Project): Promise<Tree>;
  /** Gives the same key to one of our tests as `resultsIn` gives to its result. */
  keyOf(test: UnitTest): string;
  /** One result for each test in what the line reported. */
  resultsIn(reported: ReportedTest[]): PlainResult[];
}

export interface PlainResult extends Pick<ReportedTest, "name" | "outcome" | "message"> {
  key: string;
}

/** How calls are recorded and written in one language. */
export interface CallLanguage {
  /** Changes a source file of the solution so that it records each call to it in `recordFile`. */
  recording(path: string, code: string): Promise<string>;
  /** The source of each call, as an expression. `object` is the variable that holds the script's object. */
  expression(call: Call, object: string): string;
  value(value: Value): string;
  /** A line that makes a call. With `variable`, it keeps the result. */
  statement(expression: string, variable?: string): string;
  /** A file with one test, which makes the calls of `before` and then checks `last`. */
  test(
    script: Script,
    before: string[],
    last: string,
    outcome: { value: string; isFloat: boolean } | { raised: string },
  ): { path: string; code: string };
}

export const recordFile = ".goldleaf-calls";

export interface Need {
  name: string;
  /** A shell line that succeeds if it is there. */
  probe: string;
  /** Its package on Debian and Ubuntu. */
  package?: string;
  /** Its name for pip, if it is a library of Python. */
  pip?: string;
  /** The line that installs it, if there is no such package. */
  install?: string;
  /** Advice on another way to get it, for when the package is not suitable. */
  advice?: string;
  /** A shell line that prints the folder of the instructor's own install, if that is not the system's. */
  findToolchain?: string;
}

/** One submission, with a group's tests laid over it. */
export interface ProjectFiles {
  tree: Tree;
  /** The part of `tree` that is the student's. */
  own: Tree;
  /** The paths that the assignment asks for, or that the solution has. */
  expected: string[];
  /**
   * The student's sources that nothing seems to use. This is a guess, so it may shorten a command, but it
   * never decides a grade.
   */
  strays: string[];
  /** The group's own files. Any other file of `tree` holds none of its tests. */
  groupFiles: string[];
  /** The provided files that may hold tests. */
  testFiles: string[];
  /** The tests that the solution has. Absent while they are being found. */
  knownTests?: UnitTest[];
}

export interface Project extends ProjectFiles {
  /** The submission by itself, as `submission.build` builds it. */
  submission: Program;
  /** A program of `tree` and the `added` files, which the shell `line` builds. `warmUp` speeds that up. */
  programWith(added: Tree, line?: string, warmUp?: string): Program;
  buildOnce: BuildOnce;
}

/** A program's tests, ready to run. */
export interface Suite {
  program: Program;
  /** Files to lay over the program for each run, if the tests are not part of it. */
  provide?: Group["provide"];
  /** The limits of a run, if they are not those of one test. */
  limits?: Limits;
  /** The files in which the framework itself has found tests, if those are not all of `testFiles`. */
  testFiles?: string[];
  /** The compiler's errors for each test file that did not build. */
  unbuilt: Map<string, string>;
  /** Lists the lines of an unbuilt test file that do not compile with the student's code. */
  errorsIn?(file: string): BuildError[];
  /** Lists a file's tests without running any, for a framework that must be told which test to run. */
  listing?: {
    command(file: string): Command;
    read(printed: string, file: string, outcome: Outcome): UnitTest[];
    /** Where the program was, if even the listing ended badly. */
    stack(outcome: Outcome, file: string, run: RunCommand): Promise<Frame[]>;
  };
  /** The files for each process while the tests are being found, if one process cannot take them all. */
  fileBatches?: string[][];
  /** Whether the instructor has written an `alone` line, for the tests that a whole run fails to report. */
  hasAloneLine?: boolean;
  /** Splits the tests into batches, each of which runs in one process. */
  batches(tests: UnitTest[]): UnitTest[][];
  command(request: RunRequest): Command;
  hasQuickStart?: boolean;
  /** Makes these calls in one process, and writes an answer to each as a line of the results. */
  replay?(scripts: Script[]): Command;
  read(outcome: Outcome, request: RunRequest, run: RunCommand): Promise<TestEvent[]>;
}

export interface BuildError {
  /** A line of the test file. */
  line: number;
  /** What the compiler said, with the first cause first. */
  log: string;
}

/** What one process is to run. */
export interface RunRequest {
  files: string[];
  /** Without it, the process runs every test that the framework finds in `files`. */
  wanted?: UnitTest[];
  /** All the tests that the solution has, also those that are not wanted. */
  knownTests?: UnitTest[];
  /** A quick run starts sooner, but may go slower. */
  quick?: boolean;
  /** Nobody will read why a test has failed. */
  wantsVerdictsOnly?: boolean;
  /** The one wanted test runs by itself, because a larger run did not give it a result. */
  isAlone?: boolean;
}

export interface Command extends Pick<Job, "argv" | "env" | "files" | "forks" | "stopSignal"> {
  /** Whether it reports each test as it starts, so that each test can have a time limit of its own. */
  reportsLive?: boolean;
}

/** Starts another command beside the tests, such as one that finds the lines of a stack. */
export type RunCommand = (command: Command) => Promise<Outcome>;
