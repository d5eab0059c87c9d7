export type TreeEntry =
  /**
   * All files get the same date. `dayOffset` shifts this file's date, to control what a build tool
   * rebuilds.
   */
  | { kind: "file"; bytes: Buffer; executable?: boolean; dayOffset?: number }
  | { kind: "link"; target: string }
  | { kind: "folder" };

/** A folder in memory, by relative path with forward slashes. Parent folders are implied. */
export type Tree = Map<string, TreeEntry>;

export type Files = Map<string, Buffer>;

/** One of the instructor's folders, with its path and its contents. */
export interface LoadedFolder {
  dir: string;
  tree: Tree;
}
