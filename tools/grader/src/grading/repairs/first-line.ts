// A script that is started by its own name needs a `#!` line that names an installed program.

import { cut, escapeRegExp, type Tree } from "@goldleaf/base";
import { type FailedSubmission, languageOf } from "#languages";

/** `program` is the file that `submission.run` starts. */
export function explainFirstLine(
  { output, own }: FailedSubmission,
  tree: Tree,
  program: string | undefined,
): string | undefined {
  for (const [path, bytes] of own) {
    const start = bytes.toString("utf8", 0, 256);
    if (start.includes("\0")) continue;
    const [line = ""] = start.split("\n");
    const interpreter = languageOf(path)?.interpreter;
    const right = interpreter && `#!/usr/bin/env ${interpreter}`;
    const says = (words: string) =>
      new RegExp(`(^|[\\s'‘])\\./${escapeRegExp(path)}['’]?: (${words})`, "im").test(output);

    if (line.startsWith("#!")) {
      const isLost = says("no such file|not found|cannot execute|.*bad interpreter");
      if (!isLost && !envFailsOn(line, output)) continue;
      const cure = right && right !== line ? `make it \`${right}\`` : "name one that it has";
      return `The first line of ${path}, \`${cut(line, 80)}\`, names a program that the grader does not have; ${cure}`;
    }

    // An executable file with no such line is given to the shell, which suits only a shell script.
    const entry = tree.get(path);
    const isForShell = interpreter === undefined || interpreter.endsWith("sh");
    const isExecutable = entry?.kind === "file" && entry.executable;
    const failsToStart = isExecutable
      ? !isForShell && says(String.raw`(line )?\d+: |exec format`)
      : (path === program || interpreter) && says("permission denied");
    if (!failsToStart) continue;
    const cure = right ? `make \`${right}\` its first line` : "add one that names its interpreter";
    return `${path} is started as a program, but does not begin with a \`#!\` line; ${cure}`;
  }
  return undefined;
}

function envFailsOn(line: string, output: string): boolean {
  const name = /^#!\s*\S*\/env\s+(?:-S\s*(\S+)|(.*\S))/.exec(line)?.slice(1).find(Boolean);
  return name !== undefined && new RegExp(`env: .?${escapeRegExp(name)}.?: No such`).test(output);
}
