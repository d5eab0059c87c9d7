import { cut } from "@goldleaf/base";
import { compilerError } from "#languages";
import { hasFailed, type Result } from "#model";
import { headingOf } from "./describe-cause.ts";

/**
 * The error that kept a submission's code from running. Its file and line are left out, so that students
 * with the same error can be listed together.
 */
export function firstErrorOf({ build, stopped, checks }: Result): string {
  const check = checks.find((other) => other.counts && hasFailed(other));
  const cause = check?.cause?.kind === "located" ? check.cause.cause : check?.cause;
  const ofCause =
    cause?.kind === "ending" ? cause.lastErrorLine : cause && "said" in cause && cause.said;
  const ofBuild = build?.graded === false && compilerError(build.log);
  const error = ofBuild || ofCause || headingOf(stopped ?? check ?? {});
  return cut(error.replace(/^\S+?:\d+(:\d+)?: /, ""), 200);
}
