import { digest, type Tree } from "@goldleaf/base";
import {
  type Cache,
  isRepeatable,
  type Job,
  newFolderId,
  type Outcome,
  type Sandbox,
  type Workspace,
  type WorkspaceContents,
} from "@goldleaf/sandbox";
import { overlay } from "./overlay.ts";

/** A submission's files with what its build made. It is never changed once it is made. */
export interface Build extends Readonly<WorkspaceContents> {
  /** How the build went. Undefined if the assignment has none. */
  readonly outcome?: Outcome;
}

/** Another way to build the same source, such as one that valgrind can see into. */
export interface Variant {
  /** They replace the plain build's scripts of the same names. */
  scripts: Record<string, string>;
  /** False if the plain build will do, which saves building twice. */
  isNeeded(plain: Build): boolean;
}

export interface BuildContext {
  sandbox: Sandbox;
  cache: Cache;
  /** Identifies everything that a run depends on besides its files and its job. */
  fingerprint: string;
}

interface KeptBuild {
  outcome: Outcome;
  folderId: string;
}

/** `run` is responsible for closing the workspace. */
export async function makeBuild(
  { tree: source, scripts, series, warmUp }: WorkspaceContents & { warmUp?(): Promise<Tree> },
  job: Job,
  { sandbox, cache, fingerprint }: BuildContext,
  run: (workspace: Workspace, job: Job) => Promise<Outcome>,
): Promise<Build> {
  const key = digest("build", fingerprint, scripts, source, job);
  let kept = cache.read<KeptBuild>(key);
  // A build may record its own path in its output, so a cached build can be used only at the same path.
  if (kept === undefined || !sandbox.isFree(kept.folderId)) {
    const folderId = newFolderId();
    const tree = warmUp ? overlay(source, await warmUp()) : source;
    const workspace = sandbox.open({ tree, scripts, folderId, series, isSource: true });
    const outcome = await run(workspace, { ...job, changes: true });
    kept = {
      outcome: { ...outcome, removed: outcome.removed.filter((path) => source.has(path)) },
      folderId,
    };
    if (isRepeatable(outcome)) cache.write(key, kept);
  }

  const remaining: Tree = new Map(source);
  for (const path of kept.outcome.removed) remaining.delete(path);
  return { ...kept, tree: overlay(remaining, kept.outcome.files), scripts, series };
}
