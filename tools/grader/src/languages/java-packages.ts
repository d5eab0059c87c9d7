// An IDE gives a class a `package` line of its own choosing, which changes the class's full name.
import { posix } from "node:path";
import { cut, escapeRegExp } from "@goldleaf/base";
import type { FailedSubmission } from "./language.ts";

export function explainPackageLine(failed: FailedSubmission): string | undefined {
  for (const [path, bytes] of failed.own) {
    const wanted = path.endsWith(".java") ? wantedPackage(path, failed) : undefined;
    if (wanted === undefined || wanted === packageIn(bytes)) continue;
    const given = cut(packageIn(bytes), 80);
    const name = [wanted, posix.parse(path).name].filter(Boolean).join(".");
    const has = given ? `has the line \`package ${given};\`` : "has no `package` line";
    const line = `\`package ${wanted};\``;
    const cure = !wanted ? "remove that line" : given ? `make it ${line}` : `start it with ${line}`;
    return `${path} ${has}, so Java does not find the class ${name}; ${cure}`;
  }
  return undefined;
}

/** The package in which Java failed to find this file's class. "" is the unnamed package. */
function wantedPackage(path: string, { output, provided }: FailedSubmission): string | undefined {
  const { dir, name } = posix.parse(path);
  const fullName = String.raw`(?:([\w.]+)\.)?${escapeRegExp(name)}(?![\w.])`;
  const sought = new RegExp(`(?:load main class|does not contain class) ${fullName}`).exec(output);
  if (sought) return sought[1] ?? "";

  // The instructor's files beside it expect it in their own package.
  if (!new RegExp(`(?:symbol: +(?:class|variable)|cannot access) ${fullName}`).test(output))
    return undefined;
  const beside = [...provided].find(
    ([other]) => other.endsWith(".java") && posix.parse(other).dir === dir,
  );
  return beside && packageIn(beside[1]);
}

/** The full name of the class that a source file is named after. */
export const classNameOf = (path: string, code: string): string =>
  [packageIn(Buffer.from(code)), posix.parse(path).name].filter(Boolean).join(".");

export function packageIn(bytes: Buffer): string {
  const code = bytes.toString("utf8", 0, 65_536).replace(/\/\*[\s\S]*?(\*\/|$)|\/\/.*/g, "");
  return /^\s*package\s+([\w.]+)\s*;/.exec(code)?.[1] ?? "";
}
