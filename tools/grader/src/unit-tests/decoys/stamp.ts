// Adds a comment to the end of each test file, in both the real run and the decoy run. Otherwise a
// student's code could tell the two runs apart by comparing the files with their own copies.

import { digest, fileEntry, filesOf, type Tree } from "@goldleaf/base";
import { languageOf } from "#languages";

const commentStarts: Record<string, string | undefined> = {
  python: "#",
  java: "//",
  cpp: "//",
  node: "//",
  go: "//",
  rust: "//",
};

/**
 * Returns the `testFiles` that are in `tree`, each with the comment added. Students do not know the
 * `secret`.
 */
export function stampedFiles(tree: Tree, testFiles: string[], secret: string): Tree {
  const files = filesOf(tree);
  return new Map(
    testFiles.flatMap((path) => {
      const bytes = files.get(path);
      const language = languageOf(path);
      // In a file of doctest's examples, an empty line ends the last output.
      const start = language ? commentStarts[language.name] : "\n#";
      if (!bytes || !start) return [];
      const comment = `${bytes.at(-1) === 10 ? "" : "\n"}${start} ${digest(secret, bytes).slice(0, 12)}\n`;
      const stamped = fileEntry(Buffer.concat([bytes, Buffer.from(comment)]));
      return [[path, { ...tree.get(path), ...stamped }]];
    }),
  );
}
