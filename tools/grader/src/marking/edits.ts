// The changes that the page can ask for. Each gives the new state, and in `was` the state that its marker
// saw. If that has changed since, the edit is refused as a Conflict. The marker may then send it without
// `was`.

import * as z from "zod";
import { writtenPlace } from "#results";

const id = z.string().min(1).max(100);
const name = z.string().trim().min(1).max(60, "a name can have at most 60 characters");
const text = z.string().trim().max(10_000, "a text can have at most 10,000 characters");

/** `handIn` is the submission that the marker had on the screen, which a regrade may have replaced since. */
const ofStudent = { student: id, handIn: z.string().optional() };

const wasText = z.string().optional();
const wording = z.object({ text: z.string(), points: z.number() });

/** One student's mark in one group: the items that they have, full marks, and the number in marks.csv. */
const groupMark = z.object({ items: z.array(id), isFull: z.boolean(), typed: z.string() });

const verdict = z.enum(["open", "legal", "illegal", "solution-wrong"]);

const changes = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("item"),
    ...ofStudent,
    item: id,
    isOn: z.boolean(),
    /** The common bug through which the student had it, when it is given back by an undo. */
    bug: id.optional(),
    was: groupMark
      .extend({ item: wording.optional(), from: z.enum(["full", "zero"]).optional() })
      .optional(),
  }),
  z.object({
    kind: z.literal("full"),
    ...ofStudent,
    group: z.string(),
    isOn: z.boolean(),
    /** The items that take points off are taken back too. */
    dropsDeductions: z.boolean().optional(),
    was: groupMark.optional(),
  }),
  /** An empty text removes the comment. */
  z.object({
    kind: z.literal("comment"),
    ...ofStudent,
    id,
    text,
    was: wasText,
    place: writtenPlace.optional(),
  }),
  z.object({
    kind: z.literal("cell"),
    ...ofStudent,
    column: z.string(),
    text,
    was: wasText,
    /** For the cell of a manual group, the whole mark that the marker saw. */
    over: groupMark.optional(),
  }),
  /** The marks are right as they stand, for the present submission. `isOn: false` takes that back. */
  z.object({ kind: z.literal("keep"), ...ofStudent, isOn: z.boolean().optional() }),
  z.object({
    kind: z.literal("define-item"),
    id,
    group: z.string(),
    text: text.min(1, "an item needs a text"),
    points: z.number("an item needs a number of points"),
    was: wording.optional(),
  }),
  z.object({
    kind: z.literal("remove-item"),
    id,
    was: wording.extend({ holders: z.number() }).optional(),
  }),
  z.object({ kind: z.literal("start"), group: z.string(), from: z.enum(["full", "zero"]) }),
  /** `students` are those who get the mark, or from whom it is taken back. */
  z.object({
    kind: z.literal("bug-item"),
    bug: id,
    students: z.array(id),
    item: id,
    isOn: z.boolean(),
    was: wording.optional(),
  }),
  z.object({
    kind: z.literal("bug-comment"),
    bug: id,
    students: z.array(id),
    id,
    text,
    was: wasText,
  }),
  /** Null takes the answer back. */
  z.object({
    kind: z.literal("answer"),
    question: id,
    isLegal: z.boolean().nullable(),
    isSolutionWrong: z.boolean().optional(),
    was: verdict.optional(),
  }),
  /** Without `sections`, the class is split evenly. With no markers, it is not split. */
  z.object({
    kind: z.literal("split"),
    markers: z.array(name).max(100),
    sections: z.array(z.object({ section: z.string(), marker: name })).optional(),
    was: z.array(z.string()).optional(),
  }),
]);

/**
 * The page gives each edit an `editId`, so that the server never saves one twice. An edit that `undoes`
 * another is applied only if that one was.
 */
export const editSchema = z.intersection(
  changes,
  z.object({ editId: id.optional(), undoes: id.optional(), by: name.optional() }),
);

export type Edit = z.infer<typeof editSchema>;
export type EditOf<Kind extends Edit["kind"]> = Extract<Edit, { kind: Kind }>;
export type GroupMark = z.infer<typeof groupMark>;

/** Sending the edit again would not help. */
export class Refusal extends Error {}

/** Somebody else has changed the same thing. */
export class Conflict extends Refusal {}
