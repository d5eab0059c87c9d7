// What the name of a file or a folder says that it holds.
import type { Version } from "./plan.ts";

const wordsOf = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/)
    .join(" ");

export const solutionWords =
  "solutions?|solns?|sol|solved|reference|ref|answers?|key|correct|instructor";
export const starterWords = "starters?|start|template|skeleton|handout|stubs?|scaffold|student";
const otherWords =
  "incorrect|incomplete|wrong|buggy|broken|partial|submissions?|students|student solution";

const has = (name: string, words: string) => new RegExp(`\\b(${words})\\b`).test(wordsOf(name));

export function roleByName(name: string): Version["namedAs"] {
  if (has(name, otherWords)) return "other";
  if (has(name, solutionWords)) return "solution";
  return has(name, starterWords) ? "starter" : undefined;
}

/** Whether a path says that students must not see the file. */
export const isHiddenPath = (path: string): boolean =>
  has(path, "(tests?)?(hidden|secret|private)(s|tests?|cases?|data)?");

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
