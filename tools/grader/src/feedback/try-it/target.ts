// How a `Try it` command gets at the student's files, the input and the instructor's files.

import type { Tree } from "@goldleaf/base";
import type { Input } from "@goldleaf/inputs";
import type { Download, Note, ProvidedFiles } from "#model";

export interface Steps {
  steps: string[];
  /** Files that the student must first save from the feedback page. */
  downloads?: Download[];
}

/** The submission as it came. */
export interface SubmittedFiles {
  files: Tree;
  root?: Note["root"];
}

/** `input` and `provide` return undefined if the student cannot be given those files. */
export interface ReproduceTarget {
  /** Goes to the submission's top folder. `copied` is the path to copy if the work runs in a copy. */
  enter(submitted?: SubmittedFiles): Steps & { copied?: string };
  /** Puts the input into the folder `dir`. If the work `isInCopy`, that may be the copy itself, ".". */
  input(input: Input, isInCopy: boolean): (Steps & { dir: string }) | undefined;
  /** Copies the instructor's files into the current folder. */
  provide(folder: ProvidedFiles, isSecret: boolean): Steps | undefined;
}

export const filesOfInput = ({ files, stdin }: Input): [string, Buffer][] =>
  stdin.length > 0 ? [...files, ["stdin", stdin]] : [...files];
