import type { Files, Tree } from "@goldleaf/base";
import type { Parser } from "@lezer/common";
import type { Frame } from "#model";

/**
 * What Goldleaf knows of one language. A program may mix languages, so the members that read output
 * or change a run apply to every program, and must do nothing to one in another language.
 */
export interface Language {
  /** The name that `--language` takes. */
  name: string;
  title: string;
  /** The endings of the files that are compiled or run. The first is the usual one. */
  endings: string[];
  /** The endings of its other source files, such as headers. */
  otherEndings?: string[];
  /** Matches the paths of its source files that have no ending, such as `Makefile`. */
  fileNames?: RegExp;
  /** How a new assignment builds and runs a program. Without it, `grade new` does not offer the language. */
  defaults?: LanguageDefaults;
  /** A shell line that prints the folders of the instructor's own install, if that is not the system's. */
  findToolchain?: string;
  /** A shell line, run once for a class in an empty folder. What it makes speeds up every build. */
  warmUp?: string;
  /** Folders that its interpreter or its package manager fills. They hold no work of the student's. */
  generatedFolders?: string[];
  /** The generated folder that can appear just from running a program, such as `__pycache__`. */
  cacheFolder?: string;
  /** A file or folder of one of these names marks the folder around it as a virtual environment. */
  environmentMarkers?: string[];
  /** Matches the name of a well-known library's file or folder, which students copy into their work. */
  libraryNames?: RegExp;
  /** Matches a line of a stack trace that lies in the standard library or in a test framework. */
  libraryFrame?: RegExp;
  /** Programs that a student's own build may count on. */
  usualTools?: string[];
  /** The names of the files that mark the top of a project. */
  manifests?: string[];
  /** A module that is imported through a link finds its own imports from where it really lies. */
  importsFollowLinks?: boolean;
  /** One source file uses another by its name without the ending. */
  importsByStem?: boolean;
  /** The names, without folder or ending, of the files that this source may use. */
  modulesUsed?(code: string, path: string): string[];
  /**
   * The names that this source declares, in a language where other files use them without an import. A
   * method is written as `Type.name`.
   */
  namesDeclared?(code: string): string[];
  /** The code that a file holds, if it holds more than code. Undefined for an ordinary source file. */
  codeIn?(path: string, text: string): string | undefined;
  /** The name, without its ending, of the file that stands for its folder when that is imported. */
  folderModule?: string;
  /** Loads the grammar with which a class's files of this ending are compared. */
  loadParser?(ending: string): Promise<Parser>;
  /** Added to the environment of a run whose output must not be held back in a buffer. */
  envToUnbuffer?: Record<string, string>;
  /** Added to the environment of every build and run. */
  env?: Record<string, string>;
  /** Whether this source could behave differently without `env`. */
  dependsOnEnv?(source: Tree): boolean;
  /** An environment, different in each `round`, in which a program that depends on chance shows it. */
  envToExposeRandomness?(round: number): Record<string, string>;
  /** Programs whose names match are started through a shell script, which comes first on the PATH. */
  wrapper?: { names: RegExp; script(path: string): string };
  /** The program that a script's `#!` line should name. */
  interpreter?: string;
  /** The quirks that its tools cannot read in this file. UTF-16 is always converted, so it is not listed. */
  unsupportedFileQuirks?(file: SourceFile): Quirk[];
  /** Changes the source before the build. */
  prepare?(tree: Tree): Tree;
  /** The error that ended a program, from its stderr. */
  readError?(stderr: string): UnhandledError | undefined;
  /** Splits the message of a failed assertion into a headline, and the text to show below it. */
  splitAssertion?(message: string): { headline: string; log: string };
  /** For the errors that beginners meet most: what each means, and what to look for. */
  errorAdvice?: [error: RegExp, advice: string][];
  /** A sentence on how a program ends with the status 0. */
  howToExit?: string;
  /** The stack that an error or an interruption has printed, innermost first. */
  readStack?(output: string): Frame[];
  /** How to make a program that hangs print its stack. If that goes to stdout, it follows `heading`. */
  interrupt?: { signal: "INT" | "QUIT"; env?: Record<string, string>; heading?: RegExp };
  /** Whether a program's source prints errors that it has caught, which then look like uncaught ones. */
  printsCaughtErrors?(source: Tree): boolean;
  /** The tools and libraries that an output says are not installed. */
  readMissing?(output: string): Missing[];
  /** The packages that an output says it cannot import, whoever asked for them. */
  absentPackage?: RegExp;
  /** The source files that an output says could not be parsed or compiled. */
  readUnparsed?(output: string): string[];
  /** The files that an output says were not found. */
  readNotFound?(output: string): string[];
  /** Matches what its tools say of a source file that is not UTF-8. */
  encodingError?: RegExp;
  /** A sentence with the cause and the fix, if the form of the submission is why it failed. */
  explain?(failed: FailedSubmission): string | undefined;
  /** Matches what it says when code uses a `name` that does not exist, perhaps as part of an `owner`. */
  missingName?: RegExp[];
  /** Matches what it says when a call does not fit the function called `name`. */
  wrongSignature?: RegExp[];
  /** Matches what it says when code reads from an input that is empty. */
  noInput?: RegExp;
  /** What to do when a build `fails` for want of a package from the network. */
  offline?: { fails: RegExp; advice: string };
  /** The Debian and Ubuntu package of each of its programs. */
  packages?: Record<string, string>;
}

export interface LanguageDefaults {
  /** The file that students submit. */
  mainFile: string;
  /** The line that compiles these source files, if the language is compiled. */
  build?(sources: string): string;
  run: string;
  /** How to build and start these files. Returns undefined unless they have exactly one entry point. */
  commandsFor(files: Map<string, string>): { build?: string; run: string } | undefined;
  ignore: string[];
  /** The CPU time of a run. It is longer where starting up or running is slower. */
  seconds: number;
  /** The `count` of its `vary` group, where each start of a program is slow. */
  variedInputs?: number;
  /** The language's names in a problem package, as in include/python3. */
  codes: string[];
}

/** A language that `grade new` offers. */
export type OfferedLanguage = Language & LanguageDefaults;

export interface SourceFile {
  path: string;
  /** Its first characters, after any byte-order mark. */
  start: string;
  /** The assignment's `build`, `run` and shell lines. */
  commands: string;
}

/** What an editor on Windows may add to a file. */
export type Quirk = "utf-8-mark" | "crlf";

export interface FailedSubmission {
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
  /** If this is set, a run with another exit status went on after the error. */
  exitCode?: number;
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
