import { count, cut, groupBy, printableLine } from "@goldleaf/base";
import type { Colors } from "picocolors/types.ts";
import {
  type Check,
  type GroupScore,
  hasFailed,
  highestScore,
  type Report,
  type Result,
} from "#model";
import { urgentNotes } from "./attention.ts";
import {
  adviceLines,
  failureLines,
  indent,
  paragraphs,
  textLines,
  tryItLines,
} from "./evidence-text.ts";
import { markingLines } from "./marking-text.ts";
import {
  checksOf,
  groupsToList,
  headlineFailures,
  maxAlike,
  notesOf,
  strayHint,
  withoutValues,
} from "./what-to-show.ts";
import { adviceOf, adviceOnCheck } from "./wording/advice.ts";
import { describeAdjustment } from "./wording/describe-adjustment.ts";
import { messageOf } from "./wording/describe-cause.ts";
import { labelOf } from "./wording/names.ts";
import {
  formatGroupScore,
  formatScore,
  isUngraded,
  partialScoreNote,
  unshownNote,
} from "./wording/scores.ts";

/** The most lines to list under a group's name, except for unit tests, whose limit is `maxAlike`. */
const maxListed = 5;

const text = (lines: string[]) => `${lines.join("\n")}\n`;

const sandboxNotes = ({ isolation }: Report) =>
  isolation === "none" ? ["Ran without a sandbox: only the limits applied."] : [];

/** `grade check`, all at once. */
export const renderCheck = (report: Report, color: Colors): string =>
  text(resultLines(report.results[0] as Result, color, sandboxNotes(report)));

/** `grade check` as it goes: `next` is the text for the group that has just ended, and `rest` ends it. */
export function checkInParts(groupNames: string[], color: Colors) {
  const width = Math.max(...groupNames.map(({ length }) => length));
  let printed: Result | undefined;
  return {
    next(soFar: Result): string {
      const lines = groupLines(soFar, soFar.groups.at(-1) as GroupScore, width, color);
      const head = printed ? [] : headLines(soFar, notesOf(soFar), color);
      printed ??= { ...soFar, notes: [...soFar.notes] };
      return text(paragraphs([head, lines]));
    },
    rest(report: Report): string {
      const [result] = report.results as [Result];
      if (printed === undefined) return renderCheck(report, color);
      const said = notesOf(printed);
      const late = [
        ...notesOf(result).filter((note) => !said.includes(note)),
        ...sandboxNotes(report),
      ];
      return text(["", ...paragraphs([noteLines(result, late, color), tailLines(result, color)])]);
    },
  };
}

/** The adjustments with their reasons, and the comment. */
export const remarkLines = (result: Result): string[] => [
  ...(result.adjustments ?? []).map((adjustment) => describeAdjustment(adjustment, result)),
  ...textLines((result.comment ?? "").replaceAll("\r\n", "\n")),
];

/** The groups at a glance, then the failures in full, then the score. */
export function resultLines(result: Result, color: Colors, moreNotes: string[] = []): string[] {
  const width = Math.max(...result.groups.map(({ name }) => name.length));
  return paragraphs([
    headLines(result, [...notesOf(result), ...moreNotes], color),
    groupsToList(result).flatMap((group) => [
      ...groupLines(result, group, width, color),
      ...indent(textLines(unshownNote(group)), "    "),
    ]),
    tailLines(result, color),
  ]);
}

const headLines = (result: Result, notes: string[], color: Colors) =>
  paragraphs([
    [color.bold(printableLine(`${result.title}: ${result.submission}`))],
    noteLines(result, notes, color),
    buildLines(result, color),
  ]);

function noteLines(result: Result, notes: string[], color: Colors): string[] {
  const emphasis = (note: string) => (urgentNotes(result).includes(note) ? color.bold : String);
  return notes.map((note) => `${color.yellow("!")} ${emphasis(note)(printableLine(note))}`);
}

function tailLines(result: Result, color: Colors): string[] {
  const headlines = headlineFailures(result);
  const hints = result.groups.map((group) => {
    const hint = strayHint(result, group);
    return hint ? textLines(`${group.name}: ${hint}`) : [];
  });
  return paragraphs([
    markingLines(result),
    ...result.checks.filter((c) => headlines.has(c)).map((c) => fullFailure(result, c, color)),
    ...(result.stopped ? [] : hints),
    remarkLines(result),
    [color.bold(scoreLine(result))],
  ]);
}

function scoreLine(result: Result & { isOverridden?: boolean }): string {
  if (result.excused) return "You are excused from this assignment, so it has no score.";
  if (isUngraded(result)) return "No score: the grader had trouble.";
  if (result.score === null) return "No score yet: a part is still to be marked by hand.";
  return `Score: ${formatScore(result)}${result.isPartial && !result.isOverridden ? ` ${partialScoreNote(result)}` : ""}`;
}

/** A failed build, or whatever else kept all groups from running. */
export function buildLines(result: Result, color: Colors): string[] {
  const { build, stopped } = result;
  const problem = build ?? stopped;
  if (problem === undefined) return [];
  const mark = build?.graded ? color.yellow("!") : color.red("✗");
  const log = indent(textLines(build?.log ?? ""));
  return paragraphs([
    [`${mark} ${printableLine(messageOf(problem))}`],
    log,
    indent(adviceLines(adviceOf(problem, result), color)),
    indent(tryItLines(build ?? {}, color)),
  ]);
}

function groupLines(result: Result, group: GroupScore, width: number, color: Colors): string[] {
  const checks = checksOf(result, group);
  const failures = checks.filter(hasFailed);
  const skipped = checks.find(({ status }) => status === "skipped");
  const score = highestScore(group) > 0 ? formatGroupScore(group) : skipped ? "" : "no points";
  const line = (mark: string, about: string) =>
    `${mark} ${printableLine(group.name).padEnd(width)}  ${score.padStart(8)}  ${about}`.trimEnd();

  if (skipped) return [line(color.yellow("-"), `skipped: ${printableLine(messageOf(skipped))}`)];
  if (checks[0]?.cause?.kind === "by-hand") return [line(color.dim("·"), messageOf(checks[0]))];
  const [first] = failures;
  if (!first) {
    const remarks = [...new Set(checks.map(messageOf))].filter(Boolean).slice(0, maxListed);
    return [
      line(
        group.score === highestScore(group) ? color.green("✓") : color.red("✗"),
        checks.length > 1 ? color.dim(count(checks.length, "case")) : "",
      ),
      ...indent(remarks.map(printableLine), "    "),
    ];
  }
  const mark = group.maxScore > 0 ? color.red("✗") : color.yellow("!");
  if (checks.length === 1 && first.name === group.name)
    return [line(mark, printableLine(messageOf(first)))];

  // Cases that fail in the same words share a line.
  const alike = [...groupBy(failures, messageOf)];
  // A unit test's message may be its only feedback. So it is left out only if several messages that are
  // already listed differ from it in nothing but their values.
  const kinds = groupBy(alike, ([message]) => withoutValues(message));
  const shown = failures.some(({ evidence }) => evidence)
    ? alike.slice(0, maxListed)
    : alike.filter((same) => (kinds.get(withoutValues(same[0]))?.indexOf(same) ?? 0) < maxAlike);
  const listed = shown.map(([message, same]) => {
    const names = cut(same.map(({ name }) => name).join(", "), 60);
    return `${color.dim(`${printableLine(names)}:`)} ${printableLine(message)}`;
  });
  const rest = failures.length - shown.flatMap(([, same]) => same).length;
  if (rest > 0) listed.push(color.dim(`and ${rest} more`));
  const ungraded = failures.filter(({ status }) => status === "error").length;
  const all = count(checks.length, "case");
  const tally =
    ungraded === failures.length
      ? `${ungraded} of ${all} not graded`
      : `${failures.length - ungraded} of ${all} failed${ungraded > 0 ? `, ${ungraded} not graded` : ""}`;
  return [line(mark, tally), ...indent(listed, "    ")];
}

export function fullFailure(result: Result, check: Check, color: Colors): string[] {
  const group = result.groups.find(({ name }) => name === check.group);
  const mark = group?.maxScore ? color.red("✗") : color.yellow("!");
  // A counterexample brings its own sentence, which fits the input that is shown.
  const message = check.counterexample?.shrunk ? "" : `  ${printableLine(messageOf(check))}`;
  const body = paragraphs([
    failureLines(check, color, adviceOnCheck(check, result)),
    textLines(group?.hint ?? ""),
  ]);
  return paragraphs([
    [`${mark} ${color.bold(printableLine(labelOf(check)))}${message}`],
    indent(body),
  ]);
}
