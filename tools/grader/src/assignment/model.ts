import type { Files, Tree } from "../base/tree.ts";
import type { Config, GroupConfig } from "./schema.ts";

/** All that a program is given for one run. */
export interface Input {
  args: string[];
  files: Files;
  stdin: Buffer;
}

export interface Case {
  name: string;
  input: Input;
  /** By output: `stdout`, or the name of a file that the program must leave behind. */
  expected: Files;
  exitCode: number;
  only?: string;
}

/** A case that is a folder of the assignment. */
export interface StoredCase extends Case {
  dir: string;
  /** The path within `dir` of each golden, also of one that case.yaml names but is missing. */
  goldens: Map<string, string>;
}

export type Compare = Config["compare"];

export interface Group extends Omit<GroupConfig, "cases" | "compare"> {
  compare: Compare;
  casesDir?: string;
  /** Empty in a `generate` or `command` group. */
  cases: StoredCase[];
}

export interface Assignment extends Omit<Config, "groups" | "title"> {
  name: string;
  title: string;
  dir: string;
  provided: Tree;
  groups: Group[];
}
