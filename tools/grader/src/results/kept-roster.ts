// The roster from the last gradebook that a folder was given. Later runs without --gradebook still use it.

import { type Roster, readGradebook, rosterOf } from "#lms";
import type { Result } from "#model";
import type { PublishOptions } from "./stored-class.ts";

export const lastGradebookIn = (options: PublishOptions = {}) =>
  options.gradebook ?? options.earlierGradebook;

export function keptRoster(
  options: PublishOptions | undefined,
  results: Result[],
): Roster | undefined {
  const copy = lastGradebookIn(options);
  if (copy === undefined) return undefined;
  const wanted = { column: copy.column, titles: [], warn() {} };
  return rosterOf(readGradebook(copy.name, wanted, Buffer.from(copy.base64, "base64")), results);
}
