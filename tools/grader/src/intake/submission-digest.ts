import { compareNames, digest, filesOf, type Tree } from "@goldleaf/base";

/** A short digest of a submission's files, by which marks know what they were made for. */
export const submissionDigest = (tree: Tree): string =>
  digest([...filesOf(tree)].sort(([a], [b]) => compareNames(a, b))).slice(0, 8);
