import type { LearningSystem } from "../learning-system.ts";
import { moodleDownload } from "./download.ts";
import { moodleGradebook } from "./gradebook.ts";
export const moodle: LearningSystem = {
  name: "moodle",
  title: "Moodle",
  download: moodleDownload,
  gradebook: moodleGradebook,
  feedbackFiles: {
    advice: 'In Moodle: "Upload multiple feedback files in a zip".',
    // Moodle numbers teams and people apart, and takes the number in a file's name for a person's.
    mistakesTeams: true,
  },
  whereTimesAre: "Moodle's times are in its worksheet: add --gradebook.",
};
