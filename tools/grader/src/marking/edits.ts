// The changes that the page can ask for. Each says how things shall be, and not what to do to them,
// so one that is sent twice does no harm, and two markers' edits of different things never collide.

import * as z from "zod";
import { writtenPlace } from "#results";

const id = z.string().min(1).max(100);
const text = z.string().trim().max(10_000, "a text can have at most 10,000 characters");

/** `handIn` is the one that the marker had on the screen, which a regrade may have replaced since. */
const ofStudent = { student: id, handIn: z.string().optional() };

/** The text that the marker saw. If another stands there now, the edit is refused. */
const was = z.string().optional();

export const editSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("item"), ...ofStudent, item: id, isOn: z.boolean() }),
  z.object({ kind: z.literal("full"), ...ofStudent, group: z.string(), isOn: z.boolean() }),
  /** An empty text removes the comment. */
  z.object({
    kind: z.literal("comment"),
    ...ofStudent,
    id,
    text,
    was,
    place: writtenPlace.optional(),
  }),
  z.object({ kind: z.literal("cell"), ...ofStudent, column: z.string(), text, was }),
  /** The marks are right as they stand, for the present hand-in. */
  z.object({ kind: z.literal("keep"), ...ofStudent }),
  z.object({
    kind: z.literal("define-item"),
    id,
    group: z.string(),
    text: text.min(1, "an item needs a text"),
    points: z.number("an item needs a number of points"),
    was: z.object({ text: z.string(), points: z.number() }).optional(),
  }),
  z.object({ kind: z.literal("remove-item"), id }),
  z.object({ kind: z.literal("start"), group: z.string(), from: z.enum(["full", "zero"]) }),
  /** `students` are those who get the mark, or from whom it is taken back. */
  z.object({
    kind: z.literal("bug-item"),
    bug: id,
    students: z.array(id),
    item: id,
    isOn: z.boolean(),
  }),
  z.object({ kind: z.literal("bug-comment"), bug: id, students: z.array(id), id, text }),
  /** Null takes the answer back. */
  z.object({
    kind: z.literal("answer"),
    question: id,
    isLegal: z.boolean().nullable(),
    isSolutionWrong: z.boolean().optional(),
  }),
]);

export type Edit = z.infer<typeof editSchema>;

export type EditOf<Kind extends Edit["kind"]> = Extract<Edit, { kind: Kind }>;

/** Sending the edit again would not help. */
export class Refusal extends Error {}

/** Somebody else has changed the same thing. The marker may send the edit again without `was`. */
export class Conflict extends Refusal {}
