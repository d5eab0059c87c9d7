// What a framework of unit tests is. `frameworks.ts` lists them.

import type { Files, Tree } from "@goldleaf/base";
import type { Call, Script, Value } from "@goldleaf/inputs";
import type { Job, Outcome } from "@goldleaf/sandbox";
import type { BuildOnce, Program } from "#build";
import type { Instrument } from "#instruments";
import type { Frame } from "#model";
import type { TestEvent, UnitTest } from "./events.ts";

export interface Framework {
  /** The word that `tests` takes. */
  name: string;
  title: string;
  /** The name of the language that its tests are written in. */
  language: string;
  /** It compiles the student's sources itself, so it has no use for `submission.build`. */
  compiles?: boolean;
  /** `memcheck` and `sanitize` can watch its tests. */
  isWatchable?: boolean;
  /** It leaves out the student's scratch files by itself, and better than their text could tell. */
  choosesSources?: boolean;
  /** Matches the paths of the files that change how it works. The instructor's replace the student's. */
  settings?: RegExp;
  /** Whether this provided file may hold tests. */
  isTestFile(path: string, code: string): boolean;
  /** What the machine must have in order to run these provided files. */
  needs(provided: Files): Need[];
  /** The files that are laid over the hand-in, if those are not just the `provided` ones. */
  layOut?(provided: Tree): Tree;
  /** Makes more test files out of the solution. */
  testsFrom?(solution: Tree, buildOnce: BuildOnce): Promise<Tree>;
  /** Present if the calls that its tests make can be varied. */
  calls?: CallLanguage;
  build(lab: Lab): Promise<Suite>;
  /** The framework's own command for one test. With `instrument`, it is watched as it was in grading. */
  tryIt(test: UnitTest, lab: LabFiles, instrument?: Instrument["tryIt"]): string;
}

/** How calls are recorded and written in one language. */
export interface CallLanguage {
  /** A source of the solution, changed so that it records the calls that are made of it in `recordFile`. */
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
  /** How else to get it, where the package will not do. */
  advice?: string;
}

/** One hand-in, with a group's tests laid over it. */
export interface LabFiles {
  tree: Tree;
  /** The part of `tree` that is the student's. */
  own: Tree;
  /** The paths that the assignment asks for, or that the solution has. */
  expected: string[];
  /** The student's sources that nothing asks for. They are in `tree` only if the framework `choosesSources`. */
  strays: string[];
  testFiles: string[];
}

export interface Lab extends LabFiles {
  /** A program of `tree` and the `added` files, which the shell `line` builds. `warmUp` speeds that up. */
  programWith(added: Tree, line?: string, warmUp?: string): Program;
  buildOnce: BuildOnce;
}

/** A program's tests, ready to run. */
export interface Suite {
  program: Program;
  /** The compiler's errors for each test file that did not build. */
  unbuilt: Map<string, string>;
  /** For a framework that cannot run a file's tests without being told their names. It runs no test. */
  listing?: {
    command(file: string): Command;
    read(printed: string, file: string): UnitTest[];
    /** Where the program was, if even the listing ended badly. */
    stack(outcome: Outcome, file: string, run: RunCommand): Promise<Frame[]>;
  };
  /** A process runs the tests of just one file. */
  takesOneFile?: boolean;
  /** Parts the tests into those that one process runs. */
  batches(tests: UnitTest[]): UnitTest[][];
  /** Runs these `files`, and of their tests only the `wanted` ones. A `quick` run starts sooner, but may go slower. */
  command(request: { files: string[]; wanted?: UnitTest[]; quick: boolean }): Command;
  hasQuickStart?: boolean;
  /** Makes these calls in one process, and writes an answer to each as a line of the results. */
  replay?(scripts: Script[]): Command;
  read(outcome: Outcome, tests: UnitTest[], run: RunCommand): Promise<TestEvent[]>;
}

export interface Command extends Pick<Job, "argv" | "env" | "files" | "stopSignal"> {
  /** It reports each test as it starts, so each one can have the time limit to itself. */
  reportsLive?: boolean;
}

/** Starts another command beside the tests, such as one that finds the lines of a stack. */
export type RunCommand = (command: Command) => Promise<Outcome>;
