// The class at a glance: the rubric, a row for each student, the common bugs and the questions.

import { cut, decodeFile, groupBy, printable, printableLine } from "@goldleaf/base";
import { hasFailed } from "#model";
import {
  attentionOf,
  describeQuestion,
  distinctNames,
  glanceAt,
  messageOf,
  nameOfSuggested,
  suggestedFiles,
} from "#report";
import { type Marking, type PublishOptions, startOf, unanswered } from "#results";
import type { Snapshot } from "./marked-class.ts";
import { stateOf } from "./marks-view.ts";
import type { BugView, ClassView, QuestionView } from "./views.ts";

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

function questionViews({ stored, marking: { answers } }: Snapshot): QuestionView[] {
  const file = (path: string, bytes: Buffer) => ({
    path: printableLine(path.slice(path.indexOf("/") + 1)),
    text: printable(cut(decodeFile(bytes), 2000)),
  });
  const open = unanswered(stored.questions ?? [], answers).map((one) => ({
    name: nameOfSuggested(one),
    question: describeQuestion(one),
    why: one.why,
    files: suggestedFiles([one]).map(([path, bytes]) => file(path, bytes)),
  }));
  const answered = answers.map(({ name, question, why, isLegal, files }) => ({
    ...{ name, question, why, isLegal },
    files: Object.entries(files).map(([path, base64]) => file(path, Buffer.from(base64, "base64"))),
  }));
  // A question keeps its place when it is answered, so that the next click does not land on another.
  const order = (stored.questions ?? []).map(nameOfSuggested);
  const rank = ({ name }: QuestionView) =>
    order.includes(name) ? order.indexOf(name) : order.length;
  return [...open, ...answered].sort((a, b) => rank(a) - rank(b));
}
