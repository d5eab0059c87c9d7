// What each edit does to marking.json. Nothing here reads or writes a file.

import { cut } from "@goldleaf/base";
import { describeQuestion, nameOfSuggested } from "#report";
import {
  filesOfAnswer,
  hasMarks,
  keysOfResult,
  type Marking,
  revertedCells,
  type StoredResult,
  type StudentMarking,
} from "#results";
import { twoDecimals } from "#score";
import { Conflict, type Edit, type EditOf, Refusal } from "./edits.ts";
import type { Snapshot } from "./marked-class.ts";

const itemKeys = [..."1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** Returns the new marking, and leaves the snapshot's as it is. Throws a Refusal. */
export function applyEdit(edit: Edit, now: Snapshot): Marking {
  const { marking } = now;
  switch (edit.kind) {
    case "item":
      if (edit.isOn) requireItem(marking, edit.item);
      return forStudent(edit, now, ({ items }) => ({
        items: [
          ...items.filter(({ id }) => id !== edit.item),
          ...(edit.isOn ? [{ id: edit.item }] : []),
        ],
      }));
    case "full":
      requireGroup(now, edit.group);
      return forStudent(edit, now, ({ full }) => ({
        full: [...full.filter((group) => group !== edit.group), ...(edit.isOn ? [edit.group] : [])],
      }));
    case "comment":
      return forStudent(edit, now, ({ comments }) => ({ comments: withComment(comments, edit) }));
    case "cell":
      return forStudent(edit, now, ({ cells }) => ({ cells: withCell(cells, edit, now) }));
    case "keep":
      return forStudent(edit, now, (entry) => {
        const reverted = revertedCells(entry, now.rows.rowOf.get(studentOf(edit.student, now)));
        return {
          handIn: edit.handIn,
          cells: entry.cells.filter((cell) => !reverted.includes(cell)),
        };
      });
    case "define-item":
      requireGroup(now, edit.group);
      return withItem(marking, edit);
    case "remove-item":
      return {
        ...marking,
        rubric: marking.rubric.filter(({ id }) => id !== edit.id),
        students: marking.students.map((entry) => ({
          ...entry,
          items: entry.items.filter(({ id }) => id !== edit.id),
        })),
      };
    case "start":
      requireGroup(now, edit.group);
      return withStart(marking, edit.group, edit.from);
    case "bug-item": {
      const given = { id: edit.item, bug: edit.bug };
      if (edit.isOn) requireItem(marking, edit.item);
      return forBug(edit, now, ({ items }) => ({
        items: [
          ...items.filter(({ id, bug }) => id !== given.id || bug !== given.bug),
          ...(edit.isOn ? [given] : []),
        ],
      }));
    }
    case "bug-comment": {
      const given = { id: edit.id, text: edit.text, bug: edit.bug };
      return forBug(edit, now, ({ comments }) => ({
        comments: [
          ...comments.filter(({ id, bug }) => id !== given.id || bug !== given.bug),
          ...(edit.text === "" ? [] : [given]),
        ],
      }));
    }
    case "answer":
      return withAnswer(edit, now);
  }
}

export function studentOf(id: string, { byId }: Snapshot): StoredResult {
  const result = byId.get(id);
  if (result === undefined) throw new Refusal("this student is no longer in the graded class");
  return result;
}

function requireItem({ rubric }: Marking, item: string): void {
  if (!rubric.some(({ id }) => id === item))
    throw new Refusal("this item has been removed from the rubric");
}

function requireGroup({ manual }: Snapshot, group: string): void {
  if (!manual.some(({ name }) => name === group))
    throw new Refusal(`${group} is no longer a manual group`);
}

/** The student's entry, or a new one. One with no marks yet stands for the present hand-in. */
function entryFor(result: StoredResult, { entries }: Snapshot): StudentMarking {
  const old = entries.entryOf.get(result);
  return {
    submission: result.submission,
    keys: [...new Set([...keysOfResult(result), ...(old?.keys ?? [])])],
    handIn: old && hasMarks(old) ? old.handIn : result.handIn,
    isSeen: old?.isSeen,
    full: old?.full ?? [],
    items: old?.items ?? [],
    comments: old?.comments ?? [],
    cells: old?.cells ?? [],
  };
}

function withEntries(
  { marking, entries }: Snapshot,
  changed: Map<StoredResult, StudentMarking>,
): Marking {
  const replacing = new Map(
    [...changed].map(([result, entry]) => [entries.entryOf.get(result), entry]),
  );
  const added = [...changed]
    .filter(([result]) => !entries.entryOf.has(result))
    .map(([, entry]) => entry);
  return {
    ...marking,
    students: [...marking.students.map((old) => replacing.get(old) ?? old), ...added],
  };
}

function forStudent(
  { student, handIn }: { student: string; handIn?: string },
  now: Snapshot,
  change: (entry: StudentMarking) => Partial<StudentMarking>,
): Marking {
  const result = studentOf(student, now);
  const entry = entryFor(result, now);
  // What is marked on a screen from before a regrade is flagged like any earlier mark.
  const seen = handIn === result.handIn ? {} : { handIn };
  return withEntries(
    now,
    new Map([[result, { ...entry, isSeen: true, ...seen, ...change(entry) }]]),
  );
}

function forBug(
  { students }: { students: string[] },
  now: Snapshot,
  change: (entry: StudentMarking) => Partial<StudentMarking>,
): Marking {
  const changed = students.map((id) => {
    const result = studentOf(id, now);
    const entry = entryFor(result, now);
    return [result, { ...entry, ...change(entry) }] as const;
  });
  return withEntries(now, new Map(changed));
}

function withComment(
  comments: StudentMarking["comments"],
  { id, text, was, place }: EditOf<"comment">,
) {
  const old = comments.find((comment) => comment.id === id);
  const present = old?.text ?? "";
  if (was !== undefined && present !== was && present !== text)
    throw new Conflict(
      `somebody else has ${old ? `changed this comment to "${cut(present, 200)}"` : "removed this comment"}`,
    );
  if (text === "") return comments.filter((comment) => comment !== old);
  const comment = { id, text, place: place ?? old?.place };
  return old ? comments.with(comments.indexOf(old), comment) : [...comments, comment];
}

function withCell(
  cells: StudentMarking["cells"],
  { student, column, text }: EditOf<"cell">,
  now: Snapshot,
) {
  const old = cells.find((cell) => cell.column === column);
  const present = now.rows.rowOf.get(studentOf(student, now))?.cell(column) ?? "";
  const earlier = [...new Set([...(old?.earlier ?? []), present])].filter((one) => one !== text);
  return [...cells.filter((cell) => cell !== old), { column, value: text, earlier }];
}

export function withItem(
  marking: Marking,
  { id, group, text, was, ...edit }: EditOf<"define-item">,
): Marking {
  const points = twoDecimals(edit.points);
  const old = marking.rubric.find((item) => item.id === id);
  const isAs = (other: { text: string; points: number }) =>
    old?.text === other.text && old.points === other.points;
  if (was && !isAs(was) && !isAs({ text, points }))
    throw new Conflict(
      `somebody else has ${old ? `changed this item to ${old.points}, "${cut(old.text, 200)}"` : "removed this item"}`,
    );
  if (old)
    return {
      ...marking,
      rubric: marking.rubric.map((item) => (item === old ? { ...old, text, points } : item)),
    };

  const key = itemKeys.find((one) => !marking.rubric.some((item) => item.key === one));
  const added = { ...marking, rubric: [...marking.rubric, { id, group, text, points, key }] };
  // A group's first item says whether its rubric takes points off or adds them. No later one moves a mark.
  const isDecided = [...marking.starts, ...marking.rubric].some((one) => one.group === group);
  return isDecided || points === 0 ? added : withStart(added, group, points > 0 ? "zero" : "full");
}

export const withStart = (marking: Marking, group: string, from: "full" | "zero"): Marking => ({
  ...marking,
  starts: [...marking.starts.filter((start) => start.group !== group), { group, from }],
});

function withAnswer(
  { question: name, isLegal, isSolutionWrong }: EditOf<"answer">,
  { marking, stored }: Snapshot,
): Marking {
  const others = marking.answers.filter((answer) => answer.name !== name);
  if (isLegal === null) return { ...marking, answers: others };
  const asked = stored.questions?.find((one) => nameOfSuggested(one) === name);
  const answer = asked
    ? {
        name,
        question: describeQuestion(asked),
        why: asked.why,
        submissions: asked.catches,
        files: filesOfAnswer(asked),
      }
    : marking.answers.find((one) => one.name === name);
  if (answer === undefined) throw new Refusal("this question is no longer asked");
  return {
    ...marking,
    answers: [
      ...others,
      { ...answer, isLegal, isSolutionWrong: (isLegal && isSolutionWrong) || undefined },
    ],
  };
}
