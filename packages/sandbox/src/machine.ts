// What grading asks of the computer. `sandbox/` has the real thing, and the tests have a stand-in.
import type { Tree } from "@goldleaf/base";
import type { Job, Outcome, Talk } from "./job.ts";

export interface Machine {
  /** Where the instructor's own commands run: under limits, and isolated only on a machine of containers. */
  trusted: Sandbox;
  /** The best sandbox for students' code that works here. */
  confined(options: SandboxOptions): Promise<Sandbox>;
  cache: Cache;
  /** Nothing on it changes from one command to the next, as in an autograder's image. */
  isUnchanging?: boolean;
  /** The commands that came with Goldleaf, by name, as the words that start them. */
  installed: Map<string, string[]>;
  /** Where the instructor's commands find the assignment's folder, if that is not where it lies. */
  assignmentDir?: string;
  /** The node_modules that was installed for the assignment. */
  nodeModules?: string;
  /** Present if packages may be installed here. It has the variables with which an installer reaches its registry. */
  installerEnv?: Record<string, string>;
  /** The same machine, on which this folder comes first in every toolchain. */
  withToolchain(dir: string): Machine;
  /** The machine of containers for this environment, if it is asked for, or if a sandbox is required and there is no other. */
  inContainers(environment: Environment, isSandboxRequired: boolean): Promise<Machine | undefined>;
  /** What keeps each kind of sandbox from working here. */
  sandboxes(): Promise<{ bubblewrap?: string; containers?: string; engine?: string }>;
  /** Aborts when grading must stop. */
  signal: AbortSignal;
  warn(message: string): void;
  /** Says what is being done, where that takes long. */
  tell(message: string): void;
}

/** What an assignment needs installed. */
export interface Environment {
  name: string;
  /** The image to start from. An environment that names one always runs in containers. */
  image?: string;
  /** install.sh, which installs everything into an image as root, and the files that it reads. */
  files(): Tree;
  /** The cause and the cure, from the log of an installation that has failed. */
  explain(log: string): string;
  /** What the instructor's own commands may read of the assignment's folder. */
  assignmentFiles(): Tree;
}

export interface SandboxOptions {
  /** Refuse to go on without a sandbox, unless the user has waived it. */
  isRequired: boolean;
  /** Folders outside /usr that programs may read. */
  toolchain: string[];
  /** What programs must not read, even if it lies in a folder that they may. */
  secrets: string[];
}

export type Isolation = "bubblewrap" | "container" | "user" | "none";

export interface Sandbox {
  isolation: Isolation;
  /** How many programs it runs at once. */
  workers: number;
  /** Its disk takes `makefile` and `Makefile` for one name. */
  ignoresCase: boolean;
  /** The path of each program that can be started there, among `names` and the `pattern`'s matches. */
  findPrograms(names: string[], pattern: RegExp): Promise<Map<string, string>>;
  /** Changes when one of these programs, or a system library, is installed or upgraded. */
  fingerprint(programs: Map<string, string>): string;
  /** Whether a workspace could have this `folderId` now. */
  isFree(folderId: string): boolean;
  open(contents: WorkspaceContents): Workspace;
}

export interface WorkspaceContents {
  tree: Tree;
  /** Shell scripts that come first on the PATH, by name. */
  scripts: Record<string, string>;
  /** Workspaces with one id have one path, so a program finds what its build recorded there. */
  folderId?: string;
  /** It is for a build. The next workspace with its `folderId` holds what that made. */
  isSource?: boolean;
  /** Workspaces with the same one hold one student's program, and equally secret files. A sandbox may serve them in turn. */
  series?: object;
}

/** One set of files. Every job starts from them afresh. */
export interface Workspace {
  run(job: Job, options?: RunOptions): Promise<Outcome>;
  /** Frees what it holds. It can still be used afterwards. */
  close(): Promise<void>;
}

export interface RunOptions {
  /** With no other program running. */
  alone?: boolean;
  /** The job is a hidden group's. A sandbox that has run one never runs a visible group's. */
  secret?: boolean;
  talk?: Talk;
  /** It talks to a job that is running already, so it starts at once, without a worker of its own. */
  isPartner?: boolean;
}

export interface Cache {
  /** Goldleaf's folder among the user's caches, also when nothing is cached. */
  folder: string;
  isEnabled: boolean;
  read<T>(key: string): T | undefined;
  write(key: string, value: unknown): void;
}

/** The facts about the grader's own process that the real sandbox needs. */
export interface Host {
  env: Record<string, string | undefined>;
  platform: string;
  user?: { uid: number; gid: number };
  node: { path: string; version: string; libraries(): string[] };
  /** The scripts of the grader itself, of its runner, and of the commands that came with it. */
  scripts: { grader: string; runner: string; commands: Map<string, string> };
}
