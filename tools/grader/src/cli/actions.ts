import { appendFileSync, existsSync } from "node:fs";
import { join, relative } from "node:path";
import { isInside, realPath } from "@goldleaf/base";
import type { Report } from "#model";
import { renderAnnotations, renderSummary } from "#report";

export const onActions = (): boolean => !/^(false)?$/.test(process.env.GITHUB_ACTIONS ?? "");

export function addSummary(report: Report, terminal: string): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (file) appendFileSync(file, renderSummary(report, terminal));
}

/** `submission` is the folder that the student's own files are in. */
export function annotations(report: Report, submission: string): string {
  const repository = realPath(process.env.GITHUB_WORKSPACE ?? ".");
  const within = (path: string) =>
    existsSync(path) && isInside(realPath(path), repository)
      ? relative(repository, realPath(path))
      : undefined;
  return renderAnnotations(report, {
    source: (file) => within(join(submission, file)),
    golden: within,
  });
}
