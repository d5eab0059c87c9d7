// Which parts of a result the terminal and the pages show in full.

import { groupBy } from "@goldleaf/base";
import { type Check, type Evidence, type GroupScore, hasFailed, type Result } from "#model";
import { describeMissingFile, messageOf } from "./wording/describe-cause.ts";

export const checksOf = ({ checks }: Result, group: GroupScore): Check[] =>
  checks.filter((check) => check.group === group.name);

/** Where nothing could be run, only the points that a person gives are worth a line. */
export const groupsToList = (result: Result): GroupScore[] =>
  result.groups.filter(
    (group) => !result.stopped || checksOf(result, group)[0]?.cause?.kind === "by-hand",
  );

/** What is said about the submission itself: its repairs, and the files that it lacks. */
export const notesOf = ({ notes, missingFiles }: Result): string[] => [
  ...notes.map(({ text }) => text),
  ...missingFiles.map(describeMissingFile),
];

/** The most failures to show of those in a group whose messages differ only in their values. */
export const maxAlike = 3;

export const withoutValues = (message: string): string =>
  message.replace(/`[^`]*`|"[^"]*"|'[^']*'|<[^>]*>|-?\d+/g, "");

/**
 * The failures worth reading in full: those with a counterexample or a log, and a group's smallest of
 * each status for which there is no counterexample.
 */
export function headlineFailures({ checks }: Result): Set<Check> {
  const failures = checks.filter(hasFailed);
  const shrunk = failures.filter(({ counterexample }) => counterexample?.shrunk);
  // A note's counterexample does not stand in for a failure that costs points.
  const isCovered = ({ status, counts }: Check) =>
    shrunk.some((other) => other.status === status && (other.counts || !counts));
  const others = failures.filter((check) => check.evidence && !isCovered(check));
  const byGroup = groupBy(others, ({ group, status }) => `${status} ${group}`).values();
  // Two groups may share their cases, and then show the very same failure.
  const firsts = groupBy(
    [...byGroup].map(
      (same) => same.find(({ evidence }) => evidence?.isSmallest) ?? (same[0] as Check),
    ),
    ({ name, counts, cause, evidence }) => JSON.stringify([name, counts, cause, evidence]),
  ).values();
  // One crash or one compiler's error can be the log of many tests.
  const byLog = groupBy(
    failures.filter(({ log }) => log),
    ({ group, log }) => `${group}\n${log}`,
  );
  const logged = [
    ...groupBy(
      [...byLog.values()],
      ([first]) => `${first?.group}\n${withoutValues(messageOf(first ?? {}))}`,
    ).values(),
  ].flatMap((alike) => alike.slice(0, maxAlike));
  // A command may fail without a word, and still has a hint and a line to try.
  const silent = groupBy(
    failures.filter(
      ({ command, group }) =>
        command && !failures.some((other) => other.group === group && other.log),
    ),
    ({ group }) => group,
  ).values();
  const shown = [...firsts, ...logged, ...silent].map(([first]) => first as Check);
  return new Set([
    ...failures.filter((failure) => failure.counterexample ?? failure.suspects),
    ...shown,
  ]);
}

/** A group's hint, if it has failures but none that is shown in full, where the hint would be. */
export function strayHint(result: Result, group: GroupScore): string | undefined {
  const failures = checksOf(result, group).filter(
    (check) => hasFailed(check) && check.status !== "error",
  );
  const headlines = headlineFailures(result);
  return failures.length > 0 && !failures.some((check) => headlines.has(check))
    ? group.hint
    : undefined;
}

/** Where there is no diff and no dialogue, what the program printed is shown as it is. */
export const showsOutput = (check: Check, evidence: Evidence): boolean =>
  evidence.dialogue === undefined &&
  (wasCutShort(check)
    ? evidence.output === "stdout"
    : check.status === "wrong-output" &&
      (!evidence.diff || evidence.isPartlyCompared === true) &&
      evidence.actual !== "");

/** In these runs the output is unfinished. */
export const wasCutShort = ({ status }: Check): boolean =>
  ["crashed", "timed-out", "output-limit", "memory-limit"].includes(status);
