import type { LearningSystem } from "../learning-system.ts";
import { canvasDownload } from "./download.ts";
import { canvasGradebook } from "./gradebook.ts";
export const canvas: LearningSystem = {
  name: "canvas",
  title: "Canvas",
  download: canvasDownload,
  gradebook: canvasGradebook,
  feedbackFiles: {
    advice: 'In Canvas: "Re-upload submissions". Each upload adds a comment, so upload it once.',
    // Canvas gives the file the name of the student's own upload, under which a page would not open.
    isPlainText: true,
  },
  deductsLateness: true,
};
