import { relative } from "node:path";
import { GraderError, isInside } from "@goldleaf/base";
import type { Assignment } from "#model";

/** The place that one of the assignment's paths has in an export. */
export function insidePath({ dir }: Assignment, path: string): string {
  if (isInside(path, dir)) return relative(dir, path);
  throw new GraderError(
    `${path} lies outside the assignment's folder, so it cannot be exported; move it in`,
  );
}
