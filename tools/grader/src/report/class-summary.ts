import { count, printableLine } from "@goldleaf/base";
import type { Colors } from "picocolors/types.ts";
import type { Report, Result } from "#model";
import { attentionOf } from "./attention.ts";
import { paragraphs } from "./evidence-text.ts";
import { passRates, scoreSummary } from "./statistics.ts";
import { describeDoubt } from "./suggested-cases.ts";
import { describeQuestion, describeWaiting } from "./wording/describe-question.ts";
import { describeChange, isUngraded } from "./wording/scores.ts";

const maxListed = 30;

/** What `grade class` prints: the figures, then what needs attention, then where the files are. */
export function renderClass(
  { results, doubts = [], questions = [], changes }: Report,
  color: Colors,
  files: string[],
): string {
  const { maxScore, mean, median, full, ungraded, unmarked } = scoreSummary(results);
  const listed = (mark: string, lines: string[]) =>
    [
      ...lines.slice(0, maxListed),
      ...(lines.length > maxListed
        ? [`and ${lines.length - maxListed} more, in the overview`]
        : []),
    ].map((line) => `${mark} ${printableLine(line)}`);
  const attention = (some: Result[]) =>
    some.flatMap((result) => attentionOf(result).map((why) => `${result.submission}: ${why}`));
  const graded = results.filter((result) => !isUngraded(result));
  const changed = changes?.map((change) => `${change.submission}: ${describeChange(change)}`);
  const suspects = passRates(results)
    .filter(({ suspect }) => suspect)
    .map(({ label, passed, total }) => `${total - passed} of ${total} fail ${label}. Is it right?`);

  const lines = paragraphs([
    [
      color.bold(printableLine(`${results[0]?.title}: ${count(results.length, "submission")}`)),
      ...(results.some(({ score }) => score !== null)
        ? [`Mean ${mean} and median ${median} of ${maxScore}; ${full} with full marks.`]
        : []),
      ...(unmarked.length > 0 ? [`${unmarked.length} still to be marked by hand.`] : []),
    ],
    changed
      ? [`${count(changed.length, "score")} changed since the last run.`, ...listed(" ", changed)]
      : [],
    listed(color.yellow("!"), [...suspects, ...doubts.map(describeDoubt)]),
    questions.length > 0
      ? [describeWaiting(questions), ...listed(color.yellow("?"), questions.map(describeQuestion))]
      : [],
    listed(color.yellow("!"), attention(graded)),
    listed(color.red("✗ Not graded,"), attention(ungraded)),
    files.map(printableLine),
  ]);
  return `${lines.join("\n")}\n`;
}
