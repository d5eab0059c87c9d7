import { digest, type Tree } from "@goldleaf/base";
import {
  CachedRuns,
  type Job,
  type Limits,
  type Outcome,
  type RunOptions,
  type Talk,
  TimeoutRetry,
  type Workspace,
} from "@goldleaf/sandbox";
import { join as joinWords } from "shlex";
import { holdsSecrets } from "#disclosure";
import type { Case, GivenLimits, Group } from "#model";
import { type Build, type BuildContext, makeBuild, type Variant } from "./build.ts";
import { dated, withProvided } from "./overlay.ts";

/** How to build and start a program: a student's, the solution, or the reference. */
export interface Recipe {
  source: Tree;
  build?: Job;
  /** Files that only speed up the build, such as a compiler's cache. They are left out of its result. */
  warmUp?(): Promise<Tree>;
  /** The paths of the files that are part of the work, as this program has them. */
  expected?: string[];
  /** The words that start it, before a case's own arguments. */
  run: string[];
  /** The file that `run` starts, if it is one of the program's own files. */
  file?: string;
  scripts: Record<string, string>;
  limitsFor(own: Partial<GivenLimits>): Limits;
  envFor(limits: Limits): Record<string, string>;
  /** Whether an outcome may be kept for a later command. */
  isCacheable(outcome: Outcome): boolean;
}

export interface RunChoices {
  /** The run gets this group's provided files, and is as secret as the group. */
  group?: Group;
  variant?: Variant;
  /** Asks for a second run of the same job. Its outcome is cached separately from the first. */
  rerun?: boolean;
  /** A wall-clock time-out is not retried. */
  skipTimeoutRetry?: boolean;
  /** A further condition for keeping the outcome. */
  isCacheable?(outcome: Outcome): boolean;
  partner?: Partner;
}

/** The other side of a dialogue with a program, such as an interactive judge. */
export interface Partner {
  /** Identifies everything that decides what the partner says. */
  key: string;
  /** Holds one whole dialogue. `start` runs the program's side of it. */
  converse(job: Job, start: (talk: Talk) => Promise<Outcome>): Promise<Outcome>;
}

/** One program. It is built when first needed, and never repeats a run whose outcome is already known. */
export class Program {
  readonly recipe: Recipe;
  readonly #context: BuildContext;
  readonly #retry = new TimeoutRetry();
  readonly #builds = new Map<Variant | undefined, Promise<Build>>();
  readonly #workspaces: OpenWorkspace[] = [];
  readonly #buildSpaces: Workspace[] = [];
  readonly #parts: Program[] = [];
  readonly #seriesOfParts = new Map<string, object>();
  #series: object | undefined;

  constructor(recipe: Recipe, context: BuildContext) {
    this.recipe = recipe;
    this.#context = context;
  }

  build(variant?: Variant): Promise<Build> {
    const build = this.#builds.get(variant) ?? this.#makeBuild(variant);
    this.#builds.set(variant, build);
    return build;
  }

  /** The job that gives the program a case's input, and brings back the files that it should write. */
  jobFor({ input, expected, own }: Pick<Case, "input" | "expected" | "own">, group: Group): Job {
    return {
      argv:
        own?.run === undefined
          ? [...this.recipe.run, ...input.args]
          : ["/bin/sh", "-c", withArguments(own.run, input.args)],
      files: input.files,
      stdin: input.stdin,
      outputs: [...expected.keys()].filter((name) => name !== "stdout"),
      limits: this.recipe.limitsFor(group.limits),
    };
  }

  async run(given: Job, choices: RunChoices = {}): Promise<Outcome> {
    const { group, variant, rerun = false, skipTimeoutRetry = false, partner } = choices;
    const { workspace, runs } = this.#open(await this.build(variant), group?.provide?.tree);
    const job = this.#withEnv(given);
    const secret = holdsSecrets(group);
    const attempt = (tried: Job, alone: boolean) => {
      const start = (talk?: Talk) => workspace.run(tried, { secret, alone, talk });
      return partner ? partner.converse(tried, start) : start();
    };
    const run = () => (skipTimeoutRetry ? attempt(job, false) : this.#retry.run(job, attempt));
    const isCacheable = (outcome: Outcome) =>
      this.recipe.isCacheable(outcome) && (choices.isCacheable?.(outcome) ?? true);
    return runs.get(digest(job, rerun, skipTimeoutRetry, partner?.key), run, isCacheable);
  }

  /** Runs a job once, without reading or writing the cache. */
  async runDirectly(job: Job, options: RunOptions): Promise<Outcome> {
    return this.#open(await this.build(), undefined).workspace.run(this.#withEnv(job), options);
  }

  /** Identifies everything that this program's runs depend on besides their files and their jobs. */
  get fingerprint(): string {
    return this.#context.fingerprint;
  }

  /** Another program, whose source is this one's with `files` copied over it. */
  withFiles(files: Tree): Program {
    const source = withProvided(this.recipe.source, files, this.#context.sandbox.ignoresCase);
    return this.withRecipe({ source });
  }

  /** Another program in the same sandbox. */
  withRecipe(changes: Partial<Recipe>): Program {
    return new Program({ ...this.recipe, ...changes }, this.#context);
  }

  /**
   * Like `withRecipe`, but the new program is closed along with this one. Parts with the same
   * `sandboxKey` share a sandbox.
   */
  withPart(changes: Partial<Recipe>, sandboxKey?: string): Program {
    const part = this.withRecipe(changes);
    if (sandboxKey !== undefined) {
      const key = digest(sandboxKey, part.recipe.scripts);
      part.#series = this.#seriesOfParts.get(key) ?? {};
      this.#seriesOfParts.set(key, part.#series);
    }
    this.#parts.push(part);
    return part;
  }

  /** Makes a part that reuses this program's build, with `files` copied over the built files. */
  async withBuiltFiles(files: Tree): Promise<Program> {
    const [build, part] = [await this.build(), this.withPart({})];
    part.#builds.set(
      undefined,
      Promise.resolve({ ...build, tree: new Map([...build.tree, ...files]) }),
    );
    return part;
  }

  /**
   * Makes a copy that takes less memory, to be kept for later. A copy without the builds rebuilds when
   * needed.
   */
  copyWithoutRuns({ withBuilds }: { withBuilds: boolean }): Program {
    const copy = new Program(this.recipe, this.#context);
    for (const [variant, build] of withBuilds ? this.#builds : []) copy.#builds.set(variant, build);
    return copy;
  }

  /** Saves its runs in the cache, and frees its sandboxes. It can still be run afterwards. */
  async close(): Promise<void> {
    for (const { runs } of this.#workspaces) runs.save();
    const all = [...this.#buildSpaces, ...this.#workspaces.map(({ workspace }) => workspace)];
    await Promise.all([...all, ...this.#parts].map((workspace) => workspace.close()));
  }

  async #makeBuild(variant: Variant | undefined): Promise<Build> {
    const { source: tree, build, scripts, warmUp } = this.recipe;
    const plain = variant && (await this.build());
    if (plain && !(build && variant.isNeeded(plain))) return plain;
    if (build === undefined) return { tree, scripts, series: this.#series };
    const contents = {
      tree,
      scripts: { ...scripts, ...variant?.scripts },
      warmUp,
      series: variant ? undefined : this.#series,
    };
    return makeBuild(contents, this.#withEnv(build), this.#context, (workspace, job) => {
      this.#buildSpaces.push(workspace);
      return this.#retry.run(job, (tried, alone) => workspace.run(tried, { alone }));
    });
  }

  /** A group's own files get a workspace of their own, so that no other group's run sees them. */
  #open(build: Build, provided: Tree | undefined): OpenWorkspace {
    const found = this.#workspaces.find(
      (workspace) => workspace.build === build && workspace.provided === provided,
    );
    if (found) return found;

    const { sandbox, cache, fingerprint } = this.#context;
    const { scripts, folderId } = build;
    // They are dated after the build, so that make rebuilds whatever depends on them.
    const tree = provided
      ? withProvided(build.tree, dated(provided, 1), sandbox.ignoresCase)
      : build.tree;
    const workspace = sandbox.open({
      tree,
      scripts,
      folderId,
      series: provided ? undefined : build.series,
    });
    const runs = new CachedRuns(cache, digest("runs", fingerprint, scripts, tree));
    const opened = { build, provided, workspace, runs };
    this.#workspaces.push(opened);
    return opened;
  }

  #withEnv(job: Job): Job {
    return { ...job, env: { ...this.recipe.envFor(job.limits), ...job.env } };
  }
}

interface OpenWorkspace {
  build: Build;
  provided: Tree | undefined;
  workspace: Workspace;
  runs: CachedRuns;
}

export const shellJob = (line: string, limits: Limits): Job => ({
  argv: ["/bin/sh", "-c", line],
  limits,
  log: true,
});

/** Appends a case's arguments to its own shell line, as they would be to `submission.run`. */
export const withArguments = (line: string, args: string[]): string =>
  args.length > 0 ? `${line.trimEnd()} ${joinWords(args)}` : line;
