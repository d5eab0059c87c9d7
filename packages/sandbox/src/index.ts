// Runs a `Job` on a tree of files, isolated and under limits, and returns its `Outcome`. Start at
// `openMachine`.

export { withoutEntries } from "./cache.ts";
export { CachedRuns, hasSucceeded, isRepeatable } from "./cached-runs.ts";
export { stampOf } from "./fingerprint.ts";
export {
  type Dialogue,
  type Job,
  type Limit,
  type Limits,
  type Outcome,
  type Peer,
  resultsPath,
  type Talk,
  type Turn,
  workFolder,
} from "./job.ts";
export { newFolderId } from "./level.ts";
export { helperLimits, withCpu } from "./limits.ts";
export type {
  Cache,
  Environment,
  Host,
  Isolation,
  Machine,
  RunOptions,
  Sandbox,
  SandboxOptions,
  Workspace,
  WorkspaceContents,
} from "./machine.ts";
export { openMachine } from "./open-machine.ts";
export type { Ceilings } from "./scheduler.ts";
export { TimeoutRetry } from "./timeout-retry.ts";
