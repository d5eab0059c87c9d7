// A student's files, as the repairs of this folder see them.

import type { Files } from "@goldleaf/base";

export interface StudentProject {
  /** The student's own files, without their folders of backups. */
  own: Files;
  /** The files of `submission.provide`. */
  provided: Files;
  /** The files of the solution, the starter and every `provide`, which show what the course expects. */
  course: Files;
  /** Where the student keeps each file that the assignment asks for, as far as they have it. */
  places: Map<string, string>;
  /** The assignment's own commands. */
  commands: Commands;
  /** Whether the submission has a file or a folder at this path. */
  has(path: string): boolean;
  /** What a shell line prints when it is run on these files, in the sandbox. */
  ask(line: string): Promise<string>;
}

export interface Commands {
  build?: string;
  run: string;
}

/**
 * Returns the commands that build and start the student's program, however it is laid out. Returns undefined
 * if it has nothing to suggest, for example because the assignment's commands are the instructor's own.
 */
export type ChooseCommands = (project: StudentProject) => Promise<Commands | undefined>;

/** New text for some of the student's files. Every line keeps its number. */
export interface Edit {
  files: Files;
  note: string;
}

/** Undoes what an IDE or another version of a tool has put into the source. `output` is what went wrong. */
export type Adaptation = (project: StudentProject, output: string) => Promise<Edit | undefined>;

/**
 * Applies `change` to the files with this extension, and returns those that changed. Each byte is read
 * as one character, so any encoding is preserved.
 */
export function changedFiles(
  own: Files,
  ending: RegExp,
  change: (code: string, path: string) => string,
): Files {
  const changed: Files = new Map();
  for (const [path, bytes] of [...own].filter(([name]) => ending.test(name))) {
    const code = bytes.toString("latin1");
    const after = change(code, path);
    if (after !== code) changed.set(path, Buffer.from(after, "latin1"));
  }
  return changed;
}

/** A name for the built program that none of the student's folders has. */
export const programName = ({ has, own }: StudentProject): string =>
  has("main") && !own.has("main") ? "main.program" : "main";

/** Whether a line is what `template` makes of some sources. */
export function fitsTemplate(line: string | undefined, template: (sources: string) => string) {
  const [start = "", end = ""] = template("\0").split("\0");
  const sources = line?.slice(start.length, line.length - end.length) ?? "";
  return line === template(sources) && !/[;&|$`]|(^| )-(?!iquote |idirafter )/.test(sources);
}
