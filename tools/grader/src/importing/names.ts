// What the name of a file or a folder says that it holds.
import { hasWord, type Tree, textOf } from "@goldleaf/base";
import type { Version } from "./plan.ts";

export const solutionWords =
  "solutions?|solns?|sol|solved|reference|ref|answers?|key|correct|instructor";
export const starterWords = "starters?|start|template|skeleton|handout|stubs?|scaffold|student";
const otherWords =
  "incorrect|incomplete|wrong|buggy|broken|partial|submissions?|students|student solution";

export function roleByName(name: string): Version["namedAs"] {
  if (hasWord(name, otherWords)) return "other";
  if (hasWord(name, solutionWords)) return "solution";
  return hasWord(name, starterWords) ? "starter" : undefined;
}

/** In the order in which make looks for them. */
export const makefileNames = ["GNUmakefile", "makefile", "Makefile"];

export const isDocument = (path: string): boolean =>
  /(^|\/)(readme|licen[cs]e)[^/]*$|\.(md|rst|pdf|docx?|tex)$/i.test(path);

/** A file that a build has left. */
export const isProgram = (tree: Tree, path: string): boolean =>
  (/\.(o|class|pyc)$/.test(path) || !/\.\w{2,4}$/.test(path.replace(/\.out$/, ""))) &&
  textOf(tree, path).slice(0, 4096).includes("\0");

/** Makes a name for a folder or a group that is not in `taken`, and adds it there. */
export function freshName(wanted: string, taken: Set<string>): string {
  const base =
    wanted
      .replace(/[\p{C}/\\*:"<>|?]+/gu, " ")
      .replace(/\s+/g, " ")
      .replace(/^[. ]+/, "")
      .slice(0, 60)
      .replace(/[. ]+$/, "") || "test";
  let name = base;
  for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${base} ${n}`;
  taken.add(name.toLowerCase());
  return name;
}
