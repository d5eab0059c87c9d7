// For a Git clone, decides which commit is graded and when it counts as submitted, and notes why that
// time may be unreliable.

import { BadSubmission, cut, digest, instantOf } from "@goldleaf/base";
import { folderFrom, type Item, readSubmission, wantedPaths } from "#intake";
import { languageOf } from "#languages";
import type { Assignment, Note, OtherTime, Submission } from "#model";
import { type Clone, type Commit, openClone } from "./clone.ts";

/** For --as-of: the last instant, in milliseconds, whose commits count for this submission. */
export type CutOff = (submission: string) => number;

/** The most commits to search for the last one that changed any code. */
const maxCompared = 20;

/** Returns the submission unchanged if it is not a clone, or if its time does not matter. */
export async function withCommitTimes(
  item: Item,
  submission: Submission,
  { assignment, cutOff }: { assignment: Assignment; cutOff?: CutOff },
): Promise<Submission> {
  const dir = item.kind === "folder" && !submission.source ? item.path : undefined;
  const clone = dir && (assignment.late || cutOff) ? await openClone(dir) : undefined;
  if (clone === undefined) return submission;

  const until = cutOff?.(submission.name) ?? Number.POSITIVE_INFINITY;
  const isCounted = ({ at }: Commit) => Date.parse(at) <= until;
  const counted = clone.commits.filter(isCounted);
  const later = clone.commits.filter((commit) => !isCounted(commit) && !isBot(commit));
  const own = counted.find((commit) => !isBot(commit)) ?? counted[0];
  return {
    ...submission,
    isCommitTime: true,
    submittedAt: own?.at,
    otherTimes: own && (await otherTimesOf(own, counted, clone, assignment)),
    nextCommitAt: later.at(-1)?.at,
    load: cutOff
      ? (notes) => readCommit(clone, counted[0], later.length, submission.name, assignment, notes)
      : submission.load,
  };
}

const isBot = ({ author }: Commit) => author.name.endsWith("[bot]");

const isBy = ({ author }: Commit, other: Commit) =>
  author.name === other.author.name || author.email === other.author.email;

const shown = ({ at }: Commit) => `${at.slice(0, 16).replace("T", " ")} UTC`;

async function readCommit(
  clone: Clone,
  commit: Commit | undefined,
  leftOut: number,
  name: string,
  assignment: Assignment,
  notes: Note[],
) {
  if (commit === undefined) throw new BadSubmission("it has no commit from before the deadline");
  if (leftOut > 0)
    notes.push({
      text: `Graded the commit ${commit.id.slice(0, 7)} of ${shown(commit)}, the last one before the deadline; ${leftOut} came later`,
    });
  return readSubmission(folderFrom(name, await clone.files(commit)), assignment, notes);
}

async function otherTimesOf(last: Commit, commits: Commit[], clone: Clone, assignment: Assignment) {
  const [tip = last] = commits;
  // The time is examined only if the work might be late. A margin of two days covers any time zone.
  const due = instantOf(assignment.late?.due) ?? Number.POSITIVE_INFINITY;
  if (Date.parse(tip.at) < due - 2 * 86_400_000) return undefined;

  const times: OtherTime[] = [];
  const add = (commit: Commit, why: string) =>
    times.push({ at: commit.at, why: `${why} ${shown(commit)}` });
  if (tip !== last)
    add(tip, `The last commit is by ${cut(tip.author.name, 60)}, and does not count. It is of`);

  const byPeople = commits.filter((commit) => !isBot(commit));
  const other = byPeople.find((commit) => !isBy(commit, last));
  const isNewcomer =
    other && !byPeople.slice(byPeople.indexOf(other)).some((commit) => isBy(commit, last));
  if (isNewcomer)
    add(
      other,
      `The last commit is by ${cut(last.author.name, 60)}, who made none before that of ${cut(other.author.name, 60)} at`,
    );

  const unchanged = await firstWithSameCode(
    commits.slice(commits.indexOf(last)),
    clone,
    assignment,
  );
  if (unchanged && unchanged !== last && !(isNewcomer && unchanged === other))
    add(unchanged, "No commit has changed its code since");
  return times;
}

/**
 * Goes back from the newest commit, and finds the oldest one in a row that has the same sources and
 * required files.
 */
async function firstWithSameCode(commits: Commit[], clone: Clone, assignment: Assignment) {
  const wanted = wantedPaths(assignment);
  const isWork = (path: string) =>
    languageOf(path) || wanted.some((wantedPath) => path.endsWith(wantedPath));
  const codeOf = (commit: Commit) =>
    clone.fileIds(commit).then(
      (ids) => digest([...ids].filter(([path]) => isWork(path))),
      () => commit.id,
    );
  let [first, code] = [commits[0], commits[0] && (await codeOf(commits[0]))];
  for (const commit of commits.slice(1, maxCompared)) {
    if ((await codeOf(commit)) !== code) break;
    first = commit;
  }
  return first;
}
