import type { Origin } from "#model";
import { blackboard } from "./blackboard/system.ts";
import { brightspace } from "./brightspace/system.ts";
import { canvas } from "./canvas/system.ts";
import type { DownloadFormat } from "./download-format.ts";
import { gradescope } from "./gradescope/system.ts";
import type { LearningSystem } from "./learning-system.ts";
import { moodle } from "./moodle/system.ts";
/**
 * Downloads are tried in this order, because the names in Canvas's are the least distinctive.
 * Gradebooks are tried in the reverse order, because Moodle's headers may be in any language.
 */
export const systems: LearningSystem[] = [moodle, blackboard, brightspace, canvas, gradescope];

/** Undefined for a submission that came as a plain folder or archive. */
export const systemOf = ({ source }: Origin): LearningSystem | undefined =>
  systems.find(({ name }) => name === source);

/** Whether any system uses a name like this for a student's work in its downloads. */
export const isDownloadEntry = (name: string): boolean =>
  systems.some(({ download }) => download?.isEntry(name));

export const readDownload: DownloadFormat["read"] = async (...given) => {
  for (const { download } of systems) {
    const found = await download?.read(...given);
    if (found) return found;
  }
  return undefined;
};
