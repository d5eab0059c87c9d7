// upload-feedback.zip: each student's feedback, named as the download's system takes it back.
import pc from "picocolors";
import { fileEntry } from "../base/tree.ts";
import { zipOf } from "../export/write.ts";
import type { Result } from "../model/report.ts";
import type { Source } from "../model/submission.ts";
import { renderFeedback } from "../report/html/feedback.tsx";
import { studentView } from "../report/student-view.ts";
import { resultLines } from "../report/terminal.ts";

const advice: Partial<Record<Source, string>> = {
  canvas: 'In Canvas: "Re-upload submissions". Each upload adds a comment, so upload it once.',
  moodle: 'In Moodle: "Upload multiple feedback files in a zip".',
  brightspace: 'In Brightspace: "Add Feedback Files".',
};

/** Undefined if the download's system takes no feedback files. `lacking` can be sent none. */
export async function feedbackZip(results: Result[], release: boolean) {
  const source = results.find(({ feedbackPath }) => feedbackPath)?.source;
  if (source === undefined) return undefined;
  const hasPlace = (result: Result) =>
    result.source === source && result.feedbackPath !== undefined;
  const files = results.filter(hasPlace).map((result) => {
    const view = studentView(result, release);
    // Canvas gives the file the name of the student's own upload, under which a page would not open.
    const text = source === "canvas" && `${resultLines(view, pc.createColors(false)).join("\n")}\n`;
    const path = `${result.feedbackPath?.replace(/\\|^\w:/g, " ")}.${text ? "txt" : "html"}`;
    return [path, fileEntry(text || renderFeedback(view))] as const;
  });
  return {
    source,
    bytes: await zipOf(new Map(files)),
    advice: advice[source] ?? "",
    lacking: results.filter((result) => !hasPlace(result)),
  };
}
