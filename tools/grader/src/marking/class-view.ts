// The class at a glance: the rubric, a row for each student, the common bugs and the questions.

import { cut, groupBy, printableLine } from "@goldleaf/base";
import { type Bug, hasFailed } from "#model";
import { attentionOf, glanceAt, messageOf } from "#report";
import {
  digestOfMarks,
  type FinalResult,
  type Marking,
  type StoredResult,
  startOf,
  withoutExcused,
} from "#results";
import type { Veil } from "./anonymous/veil.ts";
import { stateOf } from "./marking-state.ts";
import { questionViews } from "./question-views.ts";
import type { Snapshot } from "./snapshot.ts";
import type { BugView, ClassView } from "./views.ts";

export function classView(
  now: Snapshot,
  veil: Veil,
): Omit<ClassView, "tick" | "revision" | "hidesNames"> {
  const { stored, marking, entries, options } = now;
  const { text: hide, value: hideIn } = veil.over();
  const finals = new Map(stored.results.map((result) => [result, now.finalOf(result)]));
  const students = [...now.byId].map(([id, result]) => {
    const final = finals.get(result) as FinalResult;
    return {
      id,
      name: printableLine(veil.nameOf(id, result)),
      handles: veil.isAnonymous ? undefined : handlesOf(result, now),
      marker: entries.entryOf.get(result)?.marker,
      section: now.sectionOf(result),
      state: stateOf(result, final, now),
      score: final.score,
      maxScore: final.maxScore,
      needsAttention: attentionOf(final).length > 0,
      hasFailures: result.checks.some(hasFailed),
      isLate:
        result.late === true || final.adjustments?.some(({ kind }) => kind === "late") === true,
      items: [...new Set(entries.entryOf.get(result)?.items.map((item) => item.id))],
    };
  });
  const holders = groupBy(
    students.flatMap(({ items }) => items),
    (id) => id,
  );
  return {
    grading: now.grading,
    title: stored.scheme.title,
    chargesLateness: stored.scheme.late !== undefined,
    groups: now.manual.map((group) => ({
      name: group.name,
      points: group.points,
      isBonus: group.bonus === true,
      from: startOf(marking, group),
    })),
    rubric: marking.rubric
      .filter(({ group }) => now.manual.some(({ name }) => name === group))
      .map((item) => ({
        ...item,
        text: hide(item.text),
        holders: holders.get(item.id)?.length ?? 0,
      })),
    // An anonymous class is sorted by id, because alphabetical order would give the names away.
    students: veil.isAnonymous ? students.sort((a, b) => (a.id < b.id ? -1 : 1)) : students,
    bugs: bugViews(now, withoutExcused(stored.bugs, [...finals.values()]), veil),
    questions: questionViews(now).map(({ name, ...question }) => ({ name, ...hideIn(question) })),
    phrases: phrasesFor(now, veil),
    hasUnpublishedMarks:
      // An earlier release kept no digest, and no list of edits.
      (options.marks ?? marking.applied) !== undefined && options.marks !== digestOfMarks(now),
    lastPublishing: {
      release: options.release === true,
      keepGrades: options.keepGrades === true,
      gradebook: options.gradebook?.name,
      column: options.gradebook?.column,
    },
  };
}

const handlesOf = ({ submission, people = [] }: StoredResult, { roster }: Snapshot): string =>
  [
    submission,
    ...people.flatMap(({ id, email }) => [id, email]),
    ...(roster?.authorsOf.get(submission) ?? []).flatMap(({ name, handles }) => [name, ...handles]),
  ].join(" ");

/** A comment that names its own student is of no use for another, and would give that name away. */
function phrasesFor({ marking, entries }: Snapshot, veil: Veil): string[] {
  const naming = [...entries.entryOf].flatMap(([result, { comments }]) =>
    comments.map(({ text }) => text).filter((text) => veil.over(result).text(text) !== text),
  );
  const hidden = new Set(naming);
  return phrasesOf(marking).filter((text) => !hidden.has(text) && veil.over().text(text) === text);
}

export function phrasesOf({ students, phrases }: Marking): string[] {
  const written = groupBy(
    students.flatMap(({ comments }) => comments),
    ({ text }) => text,
  );
  const byUse = [...written].sort(([, a], [, b]) => b.length - a.length).map(([text]) => text);
  return [...new Set([...byUse, ...phrases])].slice(0, 500);
}

/** A bug that a regrade no longer finds stays listed while anybody has a mark through it. */
function bugViews(
  { stored, entries, idOf, byId }: Snapshot,
  bugs: Bug[] | undefined,
  veil: Veil,
): BugView[] {
  const given = groupBy(
    [...entries.entryOf].flatMap(([{ submission }, { items, comments }]) =>
      [...items, ...comments]
        .filter(({ bug }) => bug)
        .map((mark) => ({ text: undefined, ...mark, submission })),
    ),
    ({ bug }) => bug as string,
  );
  function view(id: string, title: string, message: string, submissions: string[]): BugView {
    const marks = [...groupBy(given.get(id) ?? [], (mark) => mark.id)].map(([mark, all]) => ({
      id: mark,
      text: all[0]?.text && veil.over().text(all[0].text),
      holders: all.flatMap(({ submission }) => idOf.get(submission) ?? []),
    }));
    const first = byId.get(
      idOf.get(stored.bugs?.find((bug) => bug.id === id)?.submissions[0] ?? "") ?? "",
    );
    return {
      id,
      title: printableLine(veil.over().text(title)),
      message: printableLine(cut(veil.over(first).text(message), 300)),
      students: submissions.flatMap((name) => idOf.get(name) ?? []),
      items: marks.filter(({ text }) => text === undefined),
      comments: marks.flatMap(({ text, ...rest }) => (text === undefined ? [] : { text, ...rest })),
    };
  }
  const found = (bugs ?? []).map((bug) =>
    view(bug.id, glanceAt(bug.failure), messageOf(bug), bug.submissions),
  );
  const gone = [...given]
    .filter(([id]) => !found.some((bug) => bug.id === id))
    .map(([id, marks]) =>
      view(
        id,
        "From an earlier grading",
        "These students are no longer listed under this bug, and its marks still apply",
        [...new Set(marks.map(({ submission }) => submission))],
      ),
    );
  return [...found, ...gone];
}
