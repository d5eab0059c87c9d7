import type { DownloadFormat } from "./download-format.ts";
import type { GradebookFormat } from "./gradebook-format.ts";
/** What Goldleaf knows of one learning system. Each has a folder here, and a place in `systems.ts`. */
export interface LearningSystem {
  /** The `source` of the submissions that come from it. */
  name: string;
  title: string;
  /** How it names the files in a download of a class's work. */
  download?: DownloadFormat;
  gradebook?: GradebookFormat;
  /** Absent if it takes no feedback files back. */
  feedbackFiles?: FeedbackFiles;
  /** Whether the system applies its own late penalty to any score that it is given. */
  deductsLateness?: boolean;
  /** Set if the times of the submissions come only with its gradebook. This sentence tells staff so. */
  whereTimesAre?: string;
  /** Whether the system names submissions by a number, so that a message must also name the person. */
  numbersSubmissions?: boolean;
}

export interface FeedbackFiles {
  /** Where staff upload the zip. */
  advice: string;
  /** The files must be plain text, and not pages. */
  isPlainText?: boolean;
  /** Set if a team's file needs care. Only the system's gradebook tells teams from people. */
  teams?: { pathOf(usualPath: string): string; caution: string };
}
