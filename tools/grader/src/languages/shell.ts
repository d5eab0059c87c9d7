import type { Language } from "./language.ts";
import { missingIn } from "./logs.ts";

/** How sh, bash, make, env, timeout and xargs say that a command does not exist. */
const notFound = [
  /^\S+: (?:line )?\d+: ([\w./+-]+): (?:command )?not found$/gm,
  /^make(?:\[\d+\])?: ([\w./+-]+): (?:No such file or directory|Command not found)$/gm,
  /^\S*(?:env|timeout|xargs): (?:failed to run command )?[‘']?([\w./+-]+)[’']?: No such file/gm,
];

export const shell: Language = {
  readError(stderr) {
    const line =
      /^\S+: (?:line )?\d+: (syntax error|cannot open \S+\.sh|\S+: (command )?not found\n?(?![\s\S])).*/im.exec(
        stderr,
      );
    return line ? { line: line[0].trimEnd(), kind: "broken" } : undefined;
  },
  readMissing: (output) => notFound.flatMap((pattern) => missingIn(output, "tool", pattern)),
};
