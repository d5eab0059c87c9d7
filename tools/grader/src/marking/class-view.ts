// The class at a glance: the rubric, a row for each student, the common bugs and the questions.

import { cut, groupBy, printableLine } from "@goldleaf/base";
import { hasFailed } from "#model";
import { attentionOf, distinctNames, glanceAt, messageOf } from "#report";
import { type Marking, type PublishOptions, startOf } from "#results";
import type { Snapshot } from "./marked-class.ts";
import { stateOf } from "./marks-view.ts";
import { questionViews } from "./question-views.ts";
import type { BugView, ClassView } from "./views.ts";

export function classView(
  now: Snapshot,
  options: PublishOptions = {},
): Omit<ClassView, "tick" | "revision"> {
  const { stored, marking, entries } = now;
  const nameOf = distinctNames(stored.results);
  const students = [...now.byId].map(([id, result]) => {
    const final = now.finalOf(result);
    return {
      id,
      name: printableLine(nameOf(result)),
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
      .map((item) => ({ ...item, holders: holders.get(item.id)?.length ?? 0 })),
    students,
    bugs: bugViews(now),
    questions: questionViews(now),
    phrases: phrasesOf(marking),
    lastPublishing: {
      release: options.release === true,
      keepGrades: options.keepGrades === true,
      gradebook: options.gradebook?.name,
      column: options.gradebook?.column,
    },
  };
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
function bugViews({ stored, entries, idOf }: Snapshot): BugView[] {
  const given = groupBy(
    [...entries.entryOf].flatMap(([{ submission }, { items, comments }]) =>
      [...items, ...comments]
        .filter(({ bug }) => bug)
        .map((one) => ({ text: undefined, ...one, submission })),
    ),
    ({ bug }) => bug as string,
  );
  function view(id: string, title: string, message: string, submissions: string[]): BugView {
    const marks = [...groupBy(given.get(id) ?? [], (one) => one.id)].map(([mark, all]) => ({
      id: mark,
      text: all[0]?.text,
      holders: all.flatMap(({ submission }) => idOf.get(submission) ?? []),
    }));
    return {
      id,
      title: printableLine(title),
      message: printableLine(cut(message, 300)),
      students: submissions.flatMap((name) => idOf.get(name) ?? []),
      items: marks.filter(({ text }) => text === undefined),
      comments: marks.flatMap(({ text, ...rest }) => (text === undefined ? [] : { text, ...rest })),
    };
  }
  const found = (stored.bugs ?? []).map((bug) =>
    view(bug.id, glanceAt(bug.failure), messageOf(bug), bug.submissions),
  );
  const gone = [...given]
    .filter(([id]) => !found.some((bug) => bug.id === id))
    .map(([id, marks]) =>
      view(
        id,
        "From an earlier grading",
        "The last grading did not find this bug in their programs, and its marks still apply",
        [...new Set(marks.map(({ submission }) => submission))],
      ),
    );
  return [...found, ...gone];
}
