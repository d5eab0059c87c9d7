import { blackboard } from "./blackboard.ts";
import { brightspace } from "./brightspace.ts";
import { canvas } from "./canvas.ts";
import { moodle } from "./moodle.ts";
import type { System } from "./system.ts";

/** Moodle's headers may be in any language, so it is tried last. */
export const systems: System[] = [canvas, blackboard, brightspace, moodle];
