// Tells a tool or a library that this machine lacks from a mistake of the student's.
import { GraderError } from "../base/errors.ts";
import { filesOf } from "../base/tree.ts";
import type { Missing } from "../languages/language.ts";
import { readMissing } from "../languages/languages.ts";
import { searchable } from "../languages/logs.ts";
import type { Assignment, Group } from "../model/assignment.ts";

/** A student's own Makefile may count on these. */
const usualTools = ["make", "cc", "gcc", "c++", "g++", "javac"];

/**
 * Throws if `output` complains of something missing that the instructor asked for: in `line`, or in
 * a provided file. What only the student's files ask for is the student's to answer for.
 */
export function requireInstalled(
  output: Buffer,
  line: string,
  { submission }: Assignment,
  group?: Group,
): void {
  const complaints = readMissing(searchable(output));
  if (complaints.length === 0) return;

  const provided = [submission.provide, group?.provide].flatMap((folder) =>
    folder ? [...filesOf(folder.tree).values()] : [],
  );
  const instructorText = [line, ...provided].join("\n");
  const isHandedIn = (name: string) =>
    submission.files.some((file) => file === name || `<${file}>` === name);
  const missing = complaints.find(
    (one) => !isHandedIn(one.name) && isAskedFor(one, instructorText),
  );
  if (missing) throw new GraderError(`${missing.name} is needed, but the sandbox does not have it`);
}

function isAskedFor({ name, kind }: Missing, text: string): boolean {
  const word = `${name.replace(/\W/g, "\\$&")}(?![\\w+-])`;
  if (kind === "library") {
    // With `-I.`, a header in angle brackets may be one that the student had to write.
    const mayBeOwn = name.startsWith("<") && !name.includes("/") && /\s-I/.test(text);
    return !mayBeOwn && new RegExp(`(?<![\\w-])${word}`).test(text);
  }
  if (usualTools.includes(name)) return true;
  // A relative path names a file of the submission. So may any name, once the instructor's script
  // has read one of those files in, or has changed the PATH.
  if (/^[^/].*\//.test(name) || /^\/.*\/work\//.test(name)) return false;
  if (/(^|[;&|\n])\s*(\.|source) |\bPATH=/.test(text)) return false;
  const start = String.raw`(^|[;&|(\n\`=!{]|\b(then|do|if|else|exec|env|xargs|timeout \S+|\w+=\S*))[ \t@-]*`;
  return new RegExp(start + word).test(text);
}
