import type { LearningSystem } from "../learning-system.ts";
import { blackboardDownload } from "./download.ts";
import { blackboardGradebook } from "./gradebook.ts";
export const blackboard: LearningSystem = {
  name: "blackboard",
  title: "Blackboard",
  download: blackboardDownload,
  gradebook: blackboardGradebook,
};
