// Tells a tool or a library that this machine lacks from a mistake of the student's.
import { basename, parse } from "node:path";
import { escapeRegExp, type Files, filesOf, GraderError } from "@goldleaf/base";
import { readMissing, searchable, usualTools } from "#languages";
import type { Assignment, Group } from "#model";

const lacks = (name: string) =>
  new GraderError(`${name} is needed, but the sandbox does not have it; see \`grade doctor\``);

/**
 * Throws if a failed run's output complains about a missing tool or library that the instructor asked
 * for, in `line` or in a provided file. This is a guess. It is not needed if there is a solution,
 * because the solution also fails when the machine is at fault.
 */
export function requireInstalled(
  output: Buffer,
  line: string,
  assignment: Assignment,
  group?: Group,
): void {
  const { submission, solution } = assignment;
  const complaints = solution ? [] : readMissing(searchable(output));
  if (complaints.length === 0) return;

  const folders = [submission.provide, group?.provide];
  const provided: Files = new Map(
    folders.flatMap((folder) => (folder ? [...filesOf(folder.tree)] : [])),
  );
  const submitted = submission.files.flatMap((file) => [
    file,
    parse(file).name,
    file.split("/")[0],
  ]);
  for (const missing of complaints) {
    const { name, kind, reporter = "sh" } = missing;
    if (submitted.includes(name) || (missing.mayBeOwn && submitted.length === 0)) continue;
    const script = provided.get(name.replace(/^\.\//, ""));
    // If a provided script exists but is reported as "not found", its interpreter is missing.
    if (kind === "tool" && script) throw lacks(`the interpreter of ${name}`);

    const text = [line, ...provided.values()].join("\n");
    const isOurs =
      /^(sh|bash|dash)$/.test(basename(reporter)) || provided.has(reporter.replace(/^\.\//, ""));
    const isAsked =
      kind === "library"
        ? isImported(name, text)
        : usualTools.includes(name) || (isOurs && isStarted(name, text, provided));
    if (isAsked) throw lacks(name);
  }
}

/** For a line that succeeded: throws if the shell did not find a tool that the line itself starts. */
export function requireToolsOfLine(output: Buffer, line: string): void {
  const missing = readMissing(searchable(output)).find(
    ({ name, kind, reporter = "sh" }) =>
      kind === "tool" && basename(reporter) === "sh" && isStarted(name, line, new Map()),
  );
  if (missing) throw lacks(missing.name);
}

const wordOf = (name: string) => `${escapeRegExp(name)}(?![\\w+-])`;

function isImported(name: string, text: string): boolean {
  // With `-I.`, a header in angle brackets may be one that the student had to write.
  if (/^[^/]+\.h\w*$/.test(name) && /\s-I/.test(text)) return false;
  const start = String.raw`(^\s*(import( static)?|from) ['"]?|\bfrom ['"]|\brequire\(['"]|#\s*include\s*<|\s-m |\s-l)`;
  return new RegExp(start + wordOf(name), "m").test(text);
}

function isStarted(name: string, text: string, provided: Files): boolean {
  // A relative path names a file of the submission. Any other name may too, if the instructor's script
  // sources one of the student's files or puts their folder on the PATH.
  if (/^[^/].*\//.test(name)) return false;
  const sourced = [...text.matchAll(/(?:^|[;&|])[ \t]*(?:\.|source) +(?:\.\/)?([^\s;]+)/gm)];
  if (sourced.some(([, path = ""]) => !provided.has(path)) || /\bPATH=\S*(\.|PWD)/.test(text))
    return false;
  const start = String.raw`(^|[;&|(\n\`=!{]|\[['"]|\b(then|do|if|else|exec|env|xargs|timeout \S+|\w+=\S*))[ \t@-]*`;
  return new RegExp(start + wordOf(name)).test(text);
}
