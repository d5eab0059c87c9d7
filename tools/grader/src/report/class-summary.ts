import type { Colors } from "picocolors/types.ts";
import { count, printableLine } from "../base/text.ts";
import type { Report, Result } from "../model/report.ts";
import type { Status } from "../model/verdict.ts";
import { paragraphs } from "./evidence-text.ts";
import { passRates, scoreSummary } from "./statistics.ts";
import { missingBehindZero } from "./view.ts";
import { describeMissingFile, messageOf } from "./wording/describe-cause.ts";

const maxListed = 10;

/** `grade class`: the figures, then what needs the instructor's eye, then where the files are. */
export function renderClass({ results }: Report, color: Colors, files: string[]): string {
  const { maxScore, mean, median, full, ungraded } = scoreSummary(results);
  const listed = (mark: string, lines: string[]) =>
    [
      ...lines.slice(0, maxListed),
      ...(lines.length > maxListed ? [`and ${lines.length - maxListed} more`] : []),
    ].map((line) => `${mark} ${printableLine(line)}`);
  const reasons = (some: Result[], wanted: Status) =>
    some.flatMap(({ submission, checks }) => {
      const check = checks.find(({ status }) => status === wanted);
      return check ? `${submission}: ${messageOf(check)}` : [];
    });
  const ambiguous = results.flatMap(({ submission, notes }) =>
    notes.filter((note) => note.needsAttention).map(({ text }) => `${submission}: ${text}`),
  );
  const zeros = results.flatMap((result) => {
    const file = missingBehindZero(result);
    return file ? `${result.submission}: ${describeMissingFile(file)}` : [];
  });
  const suspects = passRates(results)
    .filter(({ suspect }) => suspect)
    .map(({ label, passed, total }) => `${total - passed} of ${total} fail ${label}. Is it right?`);

  const lines = paragraphs([
    [
      color.bold(printableLine(`${results[0]?.title}: ${count(results.length, "submission")}`)),
      `Mean ${mean} and median ${median} of ${maxScore}; ${full} with full marks.`,
    ],
    listed(color.yellow("!"), suspects),
    listed(color.yellow("!"), ambiguous),
    listed(color.yellow("! Scores 0,"), zeros),
    listed(color.yellow("!"), reasons(results, "bad-submission")),
    listed(color.red("✗ Not graded,"), reasons(ungraded, "error")),
    files.map(printableLine),
  ]);
  return `${lines.join("\n")}\n`;
}
