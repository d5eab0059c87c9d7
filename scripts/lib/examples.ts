import { fs, path } from "zx";
import { filesOf } from "../../packages/base/src/tree.ts";
import { readExamples } from "../../tools/grader/src/intake/examples.ts";
import { root } from "./repo.ts";

/** Writes the card game's examples, each as a folder of `dir`. */
export function writeExamples(dir: string): void {
  for (const [name, tree] of readExamples({ dir: path.join(root, "fixtures/card-game") })) {
    for (const [file, bytes] of filesOf(tree)) fs.outputFileSync(path.join(dir, name, file), bytes);
  }
}
