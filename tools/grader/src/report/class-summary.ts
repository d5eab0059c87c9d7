import type { Colors } from "picocolors/types.ts";
import { count, printableLine } from "../base/text.ts";
import type { Report, Result } from "../model/report.ts";
import { attentionOf } from "./attention.ts";
import { paragraphs } from "./evidence-text.ts";
import { passRates, scoreSummary } from "./statistics.ts";

import { describeDoubt } from "./suggested-cases.ts";

const maxListed = 30;

/** `grade class`: the figures, then what needs the instructor's eye, then where the files are. */
export function renderClass(
  { results, doubts = [] }: Report,
  color: Colors,
  files: string[],
): string {
  const { maxScore, mean, median, full, ungraded } = scoreSummary(results);
  const listed = (mark: string, lines: string[]) =>
    [
      ...lines.slice(0, maxListed),
      ...(lines.length > maxListed
        ? [`and ${lines.length - maxListed} more, in the overview`]
        : []),
    ].map((line) => `${mark} ${printableLine(line)}`);
  const attention = (some: Result[]) =>
    some.flatMap((result) => attentionOf(result).map((why) => `${result.submission}: ${why}`));
  const graded = results.filter(({ score }) => score !== null);
  const suspects = passRates(results)
    .filter(({ suspect }) => suspect)
    .map(({ label, passed, total }) => `${total - passed} of ${total} fail ${label}. Is it right?`);

  const lines = paragraphs([
    [
      color.bold(printableLine(`${results[0]?.title}: ${count(results.length, "submission")}`)),
      `Mean ${mean} and median ${median} of ${maxScore}; ${full} with full marks.`,
    ],
    listed(color.yellow("!"), [...suspects, ...doubts.map(describeDoubt)]),
    listed(color.yellow("!"), attention(graded)),
    listed(color.red("✗ Not graded,"), attention(ungraded)),
    files.map(printableLine),
  ]);
  return `${lines.join("\n")}\n`;
}
