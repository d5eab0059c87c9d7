import type { Report } from "./model.ts";

/** Also escapes what JSON allows but a terminal, or GitHub's log with its `##[`, would act on. */
export const renderJson = (report: Report): string =>
  `${JSON.stringify(report, null, 2)}\n`.replace(
    /[\u007f-\u009f]|#(?=#\[)/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
