import type { LearningSystem } from "../learning-system.ts";
import { brightspaceDownload } from "./download.ts";
import { brightspaceGradebook } from "./gradebook.ts";
export const brightspace: LearningSystem = {
  name: "brightspace",
  title: "Brightspace",
  download: brightspaceDownload,
  gradebook: brightspaceGradebook,
  feedbackFiles: { advice: 'In Brightspace: "Add Feedback Files".' },
};
