// upload-feedback.zip: each student's feedback, named as the download's system takes it back.

import { fileEntry, zipOf } from "@goldleaf/base";
import pc from "picocolors";
import type { Result } from "#model";
import { renderFeedback, resultLines, studentView } from "#report";
import type { Filled } from "./fill-gradebook.ts";
import { systemOf } from "./systems.ts";

export interface FeedbackZip {
  bytes: Buffer;
  /** Where staff upload it. */
  advice: string;
  /** The results for which no file can be sent. */
  lacking: Result[];
}

/** Undefined if the download's system takes no feedback files. `filled` is the gradebook, if there is one. */
export async function feedbackZip(
  results: Result[],
  release: boolean,
  filled: Filled | undefined,
): Promise<FeedbackZip | undefined> {
  const mayGoAstray = (result: Result) =>
    systemOf(result)?.feedbackFiles?.teams &&
    filled &&
    !filled.ownRows.has(result) &&
    !filled.teams.has(result);
  const addressed = results.filter((result) => result.feedbackPath && !mayGoAstray(result));
  const system = systemOf(addressed[0] ?? {});
  if (system?.feedbackFiles === undefined) return undefined;
  const { advice, isPlainText, teams } = system.feedbackFiles;

  const sent = new Set(addressed.filter(({ source }) => source === system.name));
  const files = [...sent].map((result) => {
    const view = studentView(result, release);
    const usual = (result.feedbackPath as string).replace(/\\|^\w:/g, " ");
    const path = teams && filled?.teams.has(result) ? teams.pathOf(usual) : usual;
    return isPlainText
      ? ([
          `${path}.txt`,
          fileEntry(`${resultLines(view, pc.createColors(false)).join("\n")}\n`),
        ] as const)
      : ([`${path}.html`, fileEntry(renderFeedback(view))] as const);
  });
  const caution =
    !teams || filled?.teams.size === 0
      ? ""
      : filled
        ? ` ${teams.caution}`
        : " Not for teams: add --gradebook for them.";
  return {
    bytes: await zipOf(new Map(files)),
    advice: advice + caution,
    lacking: results.filter((result) => !sent.has(result)),
  };
}
