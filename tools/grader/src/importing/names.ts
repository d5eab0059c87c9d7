// What the name of a file or a folder says that it holds.
import { hasWord } from "@goldleaf/base";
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

export const isDocument = (path: string): boolean =>
  /(^|\/)(readme|licen[cs]e)[^/]*$|\.(md|rst|pdf|docx?|tex)$/i.test(path);

/** A name for a folder or a group that none of the `taken` has, which then joins them. */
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
