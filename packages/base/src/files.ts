export type TreeEntry =
  /** Files share one date. `dayOffset` moves this one's, to steer what a build tool makes again. */
  | { kind: "file"; bytes: Buffer; executable?: boolean; dayOffset?: number }
  | { kind: "link"; target: string }
  | { kind: "folder" };

/** A folder in memory, by relative path with forward slashes. Parent folders are implied. */
export type Tree = Map<string, TreeEntry>;

export type Files = Map<string, Buffer>;

/** One of the instructor's folders: where it lies, and what it holds. */
export interface LoadedFolder {
  dir: string;
  tree: Tree;
}
