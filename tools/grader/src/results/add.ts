// `--add`: merges a few new results into those of the last run.

import { compareNames, digest, GraderError, groupBy, instantOf } from "@goldleaf/base";
import { personKey } from "#intake";
import { languageOf } from "#languages";
import type { Bug, MarkingScheme, SchemeGroup, SuggestedCase } from "#model";
import { blankFilesText, mergeBugs } from "#model";
import { nameOfSuggested } from "#report";
import { twoDecimals } from "#score";
import { submissionDigestsOf } from "./added-submissions.ts";
import { withoutReplacedTime } from "./known-times.ts";
import { mergedQuestions, namingOnly } from "./merge-questions.ts";
import { sameStudentIn } from "./same-student.ts";
import { gradedGroups, type StoredClass, type StoredResult } from "./stored-class.ts";

/** Throws unless the earlier run had the same groups and points, since the scores could not be compared. */
export function requireSameGroups(
  earlier: StoredClass | undefined,
  scheme: MarkingScheme,
  out: string,
): void {
  const [first] = earlier?.results ?? [];
  if (first === undefined)
    throw new GraderError(
      `--add needs an earlier run, and ${out} holds none; grade the class without it`,
    );
  const termsOf = (groups: SchemeGroup[]) =>
    groups.map((group) => [
      group.name,
      group.hidden,
      twoDecimals(group.points),
      group.bonus === true,
    ]);
  // An earlier release stored no scheme, but its results have each group's full points.
  const before = first.checkDigests
    ? termsOf(gradedGroups((earlier as StoredClass).scheme))
    : first.groups.map(({ name, hidden, maxScore }) => [name, hidden, maxScore, false]);
  const now = termsOf(gradedGroups(scheme));
  if (digest(before) === digest(now)) return;
  throw new GraderError(
    `${out} was graded on other groups or points; grade the whole class again, without --add`,
  );
}

export function withAdded(
  earlier: StoredClass,
  added: StoredClass,
  warn: (message: string) => void,
): StoredClass {
  const before = sameStudentIn(earlier.results);
  const timeOf = ({ submittedAt }: StoredResult) => instantOf(submittedAt) ?? Number.NaN;
  const fresh = added.results.flatMap((result) => {
    const real = before(result).find((old) => !isEmpty(old));
    if (real && isEmpty(result)) {
      warn(
        `${result.submission} has nothing to grade, so the submission that ${real.submission} has already stays`,
      );
      return [];
    }
    // Where no time settles it, files that have been replaced once are the older ones.
    const later = before(result).find(
      (old) =>
        timeOf(old) > timeOf(result) ||
        (!(timeOf(old) < timeOf(result)) &&
          old.handIn !== result.handIn &&
          old.replaced?.includes(result.handIn ?? "")),
    );
    for (const old of later ? [] : before(result).filter(({ handIn }) => handIn !== result.handIn))
      warn(
        `${result.submission} takes the place of an earlier submission, whose automatic score was ${(old.automatic ?? old).score ?? "blank"}`,
      );
    if (later === undefined) return inPlaceOf(before(result), result);
    warn(
      `${result.submission} is older than the submission that ${later.submission} has already, which stays`,
    );
    return [];
  });
  const now = sameStudentIn(fresh);
  const kept = earlier.results.flatMap((old) => withoutPeopleOf(now(old), old));
  const stays = new Set(kept.map(({ submission }) => submission));
  const isFresh = new Set(fresh.map(({ submission }) => submission));
  return {
    ...added,
    results: [...kept, ...fresh].sort((a, b) => compareNames(a.submission, b.submission)),
    bugs: mergeBugs([...among(added.bugs, isFresh), ...among(earlier.bugs, stays)]),
    suggested: mergedSuggestions([
      ...catchingAmong(added.suggested, isFresh),
      ...catchingAmong(earlier.suggested, stays),
    ]),
    questions: mergedQuestions([
      ...namingOnly(added.questions, isFresh),
      ...namingOnly(earlier.questions, stays),
    ]),
    fixedFiles: earlier.fixedFiles,
    similar: earlier.similar?.filter(({ submissions }) =>
      submissions.every((name) => stays.has(name)),
    ),
  };
}

function isEmpty({ nothingToGrade, notes, score, missingFiles, files }: StoredResult): boolean {
  const lacksCode = missingFiles.length > 0 && files?.every(({ path }) => !languageOf(path));
  const isBlank = notes.some(({ text }) => text === blankFilesText);
  return Boolean(nothingToGrade || isBlank || (lacksCode && score === 0));
}

/**
 * Gives the result that replaces a student's `earlier` ones. A submission that came by email has no details
 * from a learning system, so it takes those of the one that it replaces.
 */
function inPlaceOf(earlier: StoredResult[], result: StoredResult): StoredResult {
  const [old] = earlier;
  if (old === undefined) return { ...result, isAdded: true, replaced: [] };
  const { source, people, feedbackPath } = old;
  const notes =
    old.handIn === result.handIn
      ? []
      : [{ text: "This submission counts in place of an earlier one" }];
  return {
    ...(result.source ? {} : { source, people, feedbackPath }),
    ...withoutReplacedTime(result, old),
    notes: [...result.notes, ...notes],
    isAdded: true,
    replaced: submissionDigestsOf(earlier),
  };
}

/** A partner who has submitted nothing later keeps the earlier result. */
function withoutPeopleOf(newer: StoredResult[], old: StoredResult): StoredResult[] {
  if (newer.length === 0) return [old];
  const keys = newer.flatMap(
    (result) => result.people?.map((person) => personKey(result, person)) ?? [],
  );
  const people = old.people?.filter((person) => !keys.includes(personKey(old, person))) ?? [];
  const isReplaced = newer.some(({ submission }) => submission === old.submission);
  return people.length > 0 && !isReplaced ? [{ ...old, people }] : [];
}

const among = (bugs: Bug[] = [], names: Set<string>): Bug[] =>
  bugs
    .map((bug) => ({ ...bug, submissions: bug.submissions.filter((name) => names.has(name)) }))
    .filter(({ submissions }) => submissions.length > 0);

const catchingAmong = (suggested: SuggestedCase[] = [], names: Set<string>): SuggestedCase[] =>
  suggested.map((suggestion) => ({
    ...suggestion,
    catches: suggestion.catches.filter((name) => names.has(name)),
  }));

const mergedSuggestions = (suggested: SuggestedCase[]): SuggestedCase[] =>
  [
    ...groupBy(
      suggested.filter(({ catches }) => catches.length > 0),
      nameOfSuggested,
    ).values(),
  ].map((same) => ({
    ...(same[0] as SuggestedCase),
    catches: same.flatMap(({ catches }) => catches),
  }));
