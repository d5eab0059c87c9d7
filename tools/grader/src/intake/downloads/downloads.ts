import { blackboard } from "./blackboard.ts";
import { brightspace } from "./brightspace.ts";
import { canvas } from "./canvas.ts";
import type { Download } from "./download.ts";
import { moodle } from "./moodle.ts";

/** Canvas's names are the least distinctive, so they are tried last. */
const downloads: Download[] = [moodle, blackboard, brightspace, canvas];

export const isEntry = (name: string): boolean => downloads.some((one) => one.isEntry(name));

export const readDownload: Download["read"] = async (...given) => {
  for (const { read } of downloads) {
    const found = await read(...given);
    if (found) return found;
  }
  return undefined;
};
