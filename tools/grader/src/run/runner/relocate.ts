// A build may write its own path into what it makes, as CMake and virtual environments do. Outside
// bubblewrap each runner has another folder, so that path is swapped on the way out and back in.
import { basename } from "node:path";
import type { Tree, TreeEntry } from "../../base/tree.ts";

/** As long as the name of a scratch folder, so that a binary keeps its offsets. */
const standIn = "goldleaf-################";

export const madePortable = (tree: Tree, folder: string): Tree =>
  swap(tree, basename(folder), standIn);

export const madeLocal = (tree: Tree, folder: string): Tree =>
  swap(tree, standIn, basename(folder));

function swap(tree: Tree, from: string, to: string): Tree {
  // Under bubblewrap the folder has a short name, which is always the same.
  if (from.length !== to.length) return tree;
  const swapped = (entry: TreeEntry): TreeEntry => {
    if (entry.kind === "link") return { ...entry, target: entry.target.replaceAll(from, to) };
    if (entry.kind === "folder" || !entry.bytes.includes(from)) return entry;
    return {
      ...entry,
      bytes: Buffer.from(entry.bytes.toString("latin1").replaceAll(from, to), "latin1"),
    };
  };
  return new Map([...tree].map(([path, entry]) => [path, swapped(entry)]));
}
