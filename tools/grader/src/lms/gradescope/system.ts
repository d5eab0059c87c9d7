import type { LearningSystem } from "../learning-system.ts";
/** Its download is plain folders, beside a file that `metadata.ts` reads. */
export const gradescope: LearningSystem = {
  name: "gradescope",
  title: "Gradescope",
  numbersSubmissions: true,
};
