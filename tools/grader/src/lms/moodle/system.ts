import type { LearningSystem } from "../learning-system.ts";
import { moodleDownload } from "./download.ts";
import { moodleGradebook } from "./gradebook.ts";
export const moodle: LearningSystem = {
  name: "moodle",
  title: "Moodle",
  download: moodleDownload,
  gradebook: moodleGradebook,
  feedbackFiles: {
    advice: 'In Moodle: "Upload feedback files in a zip", after the worksheet.',
    teams: {
      pathOf: (path) => path.replace(/_feedback$/, "/feedback"),
      // Moodle numbers teams and people apart.
      caution:
        "For teams this needs Moodle 5.0: an older one may give a team's file to the person with its number.",
    },
  },
  whereTimesAre: "Moodle's times are in its worksheet: add --gradebook.",
};
