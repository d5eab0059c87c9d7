// What grading asks of the computer. `open-machine.ts` implements it, and the tests have a stand-in.
import type { Tree } from "@goldleaf/base";
import type { Job, Outcome, Talk } from "./job.ts";

export interface Machine {
  /** Where the instructor's own commands run: under limits, and isolated only on a machine of containers. */
  trusted: Sandbox;
  /** The best sandbox for students' code that works here. */
  confined(options: SandboxOptions): Promise<Sandbox>;
  cache: Cache;
  /** Whether the machine stays the same from one command to the next, as an autograder's image does. */
  isUnchanging?: boolean;
  /** The commands that came with Goldleaf, by name, as the words that start them. */
  installed: Map<string, string[]>;
  /**
   * The path at which the instructor's commands see the assignment's folder, if it differs from the
   * real one.
   */
  assignmentDir?: string;
  /** The node_modules that was installed for the assignment. */
  nodeModules?: string;
  /**
   * The variables with which an installer reaches its registry. It is absent if no packages may be
   * installed here.
   */
  installerEnv?: Record<string, string>;
  /** The same machine, on which this folder comes first in every toolchain. */
  withToolchain(dir: string): Machine;
  /**
   * Returns a machine that runs this environment in containers, if containers were asked for, or if a
   * sandbox is required and there is no other.
   */
  inContainers(environment: Environment, isSandboxRequired: boolean): Promise<Machine | undefined>;
  /** What keeps each kind of sandbox from working here. */
  sandboxes(): Promise<{ bubblewrap?: string; containers?: string; engine?: string }>;
  /** Aborts when grading must stop. */
  signal: AbortSignal;
  warn(message: string): void;
  /** Reports progress during a slow step. */
  tell(message: string): void;
}

/** What an assignment needs installed. */
export interface Environment {
  name: string;
  /** The image to start from. An environment that names one always runs in containers. */
  image?: string;
  /** install.sh, which installs everything into an image as root, and the files that it reads. */
  files(): Tree;
  /** Explains from the log why an installation failed, and how to fix it. */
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
  /** Whether the sandbox's disk treats `makefile` and `Makefile` as the same name. */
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
  /** Workspaces with the same id get the same path, so that paths recorded by a build stay valid. */
  folderId?: string;
  /**
   * Whether this workspace is for a build. The next one with the same `folderId` holds the build's
   * result.
   */
  isSource?: boolean;
  /**
   * Workspaces in the same series hold one student's program and equally secret files, so one sandbox
   * may serve them in turn.
   */
  series?: object;
}

/** One set of files. Every job starts from them afresh. */
export interface Workspace {
  run(job: Job, options?: RunOptions): Promise<Outcome>;
  /** Frees the workspace's resources. It can still be used afterwards. */
  close(): Promise<void>;
}

export interface RunOptions {
  /** Runs the job while no other program is running. */
  alone?: boolean;
  /** The job is a hidden group's. A sandbox that has run one never runs a visible group's. */
  secret?: boolean;
  talk?: Talk;
  /** The job talks to one that is already running, so it starts at once, without waiting for a worker. */
  isPartner?: boolean;
}

export interface Cache {
  /** Goldleaf's folder in the user's cache folder. It is set even if caching is off. */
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
