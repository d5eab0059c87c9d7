import { posix } from "node:path";
import { cut, decodeOutput, splitLines } from "../base/text.ts";
import type { Tree } from "../base/tree.ts";
import type { Result } from "../report/model.ts";
import type { Limits, Outcome } from "../run/protocol.ts";
import { badEnding, howItFailed } from "./ending.ts";
import { withoutScratchPaths } from "./scratch-paths.ts";

const maxLogLines = 20;

interface Built {
  command: string;
  /** The file that the build must make, where that is known. */
  program: string | undefined;
  tree: Tree;
}

/** Undefined for a build that went well. */
export function judgeBuild(outcome: Outcome, limits: Limits, built: Built): Result["build"] {
  const { command, program, tree } = built;
  const ending = badEnding(outcome, limits);
  if (ending === undefined && (program === undefined || tree.has(program))) return undefined;

  const log = firstErrors(outcome.stdout);
  if (ending === undefined) {
    return { message: `\`${command}\` did not make ${program}`, log, graded: false };
  }
  const made = program === undefined ? undefined : outcome.files.get(program);
  const graded = made?.kind === "link" || (made?.kind === "file" && made.executable === true);
  const how = howItFailed(outcome, ending);
  const message = `\`${command}\` ${how}${graded ? `, but it had made ${program}, so that was graded` : ""}`;

  const [, path = "", line] = /^([^\s:][^:\n]*):(\d+):.*\berror\b/m.exec(log) ?? [];
  const file = posix.normalize(path);
  return {
    message,
    log,
    graded,
    source: tree.has(file) ? { file, line: Number(line) } : undefined,
  };
}

/** A log from its first error on, since the later ones mostly follow from that. Else its end. */
export function firstErrors(log: Buffer): string {
  const lines = splitLines(withoutScratchPaths(decodeOutput(log)));
  const isError = (line: string) =>
    /\berror:|undefined reference|multiple definition|\*\*\*|^Traceback/i.test(line.slice(0, 500));
  const error = lines.findIndex(isError);
  // A compiler names the function on the line before.
  const start = error === -1 ? Math.max(0, lines.length - maxLogLines) : Math.max(0, error - 1);
  const kept = lines.slice(start, start + maxLogLines).map((line) => cut(line.trimEnd(), 240));
  const rest = lines.length - start - kept.length;
  return [...kept, ...(rest > 0 ? [`… and ${rest} more lines`] : [])].join("\n");
}
