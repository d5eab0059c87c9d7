import { posix } from "node:path";
import type { Build, Recipe } from "#build";
import { compilerError, firstErrors } from "#languages";
import { type BuildFailure, badEnding } from "#model";

/** Returns undefined if the build succeeded, or if there is no build. */
export function judgeBuild({ outcome, tree }: Build, recipe: Recipe): BuildFailure | undefined {
  const { build: job, file } = recipe;
  if (outcome === undefined || job === undefined) return undefined;
  const line = job.argv.at(-1)?.trim() ?? "";
  const ending = badEnding(outcome, job.limits);
  if (ending === undefined) {
    if (file === undefined || tree.has(file)) return undefined;
    const log = firstErrors(outcome.stdout);
    return { cause: { kind: "not-built", line, program: file }, log, graded: false };
  }

  const made = file === undefined ? undefined : outcome.files.get(file);
  const graded = made?.kind === "link" || (made?.kind === "file" && made.executable === true);
  const log = firstErrors(outcome.stdout);
  const [, path = "", number] = /^([^\s:][^:\n]*):(\d+):.*\berror\b/m.exec(log) ?? [];
  const place = { file: posix.normalize(path), line: Number(number) };
  const source = tree.has(place.file) ? place : undefined;
  const isCompileError =
    source !== undefined || /\berror\b.*: /.test(log) || compilerError(log) !== undefined;
  return {
    cause: {
      kind: "build",
      line,
      ending,
      made: graded ? file : undefined,
      isCompileError,
      said: compilerError(log)?.slice(0, 240),
      at: source,
    },
    log,
    graded,
    source,
  };
}
