import { compareNames, digest, filesOf, type Tree } from "@goldleaf/base";

/** A short digest of a submission's files. It records which files a mark was given for. */
export const submissionDigest = (tree: Tree): string =>
  digest([...filesOf(tree)].sort(([a], [b]) => compareNames(a, b))).slice(0, 8);
