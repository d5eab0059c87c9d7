// marking.json: the rubric and who has each item, the comments on code, and the answers to questions.
// docs/reference/files.md describes it. A later version must still read this one.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeFile, GraderError, writeWhole } from "@goldleaf/base";
import * as z from "zod";

export const markingName = "marking.json";

const version = 1;

const list = <T extends z.ZodType>(member: T) => z.array(member).default([]);

/** Who made a mark, and when, in ISO 8601. A mark of an earlier release has neither. */
const signature = { by: z.string().optional(), at: z.string().optional() };

const rubricItem = z.strictObject({
  ...signature,
  id: z.string().min(1),
  group: z.string(),
  text: z.string().min(1),
  /** Negative to take points off. */
  points: z.number(),
  /** The key that applies it. It never changes, so that no other marker's edit can move it. */
  key: z.string().optional(),
});

export const writtenPlace = z.strictObject({
  file: z.string(),
  /** The digest of the file on which the comment was written. */
  fileId: z.string(),
  cell: z.int().positive().optional(),
  line: z.int().positive(),
  excerpt: z.strictObject({ firstLine: z.int().positive(), lines: z.array(z.string()) }),
});

/** Set on what was given to everyone under a common bug, so that just that can be taken back. */
const bug = z.string().optional();

const writtenCell = z.strictObject({
  column: z.string(),
  value: z.string(),
  earlier: z.array(z.string()),
  ...signature,
});

/** The points that a group had when its `mark` was made. */
const outOf = z
  .array(z.strictObject({ group: z.string(), points: z.number(), mark: z.string() }))
  .optional();

const studentMarking = z.strictObject({
  submission: z.string(),
  /** As `student_key` in marks.csv. */
  keys: z.array(z.string()),
  /** The marker whose share of the class this student is in. */
  marker: z.string().optional(),
  /** The digest of the submission that was marked. */
  handIn: z.string().optional(),
  /** A marker has marked this student individually, and not only through a common bug. */
  isSeen: z.boolean().optional(),
  /** The groups in which the mark starts from full points, whatever the rubric's start. */
  full: list(
    z.preprocess(
      (given) => (typeof given === "string" ? { group: given } : given),
      z.strictObject({ group: z.string(), ...signature }),
    ),
  ),
  items: list(z.strictObject({ id: z.string(), bug, ...signature })),
  comments: list(
    z.strictObject({
      id: z.string(),
      text: z.string(),
      place: writtenPlace.optional(),
      bug,
      ...signature,
    }),
  ),
  /** What the page wrote into marks.csv, and what stood there before. */
  cells: list(writtenCell),
  outOf,
  /** Somebody has kept flagged marks as they were. This is what that changed, so that it can be undone. */
  kept: z
    .strictObject({
      handIn: z.string().optional(),
      handInCell: z.string(),
      isSeen: z.boolean().optional(),
      cells: z.array(writtenCell),
      outOf,
      ...signature,
    })
    .optional(),
});

const answer = z.strictObject({
  ...signature,
  /** The name of the question's folder. */
  name: z.string(),
  question: z.string(),
  why: z.string(),
  submissions: z.array(z.string()),
  isLegal: z.boolean(),
  /** The input is legal, but the solution's answer is not the right one. */
  isSolutionWrong: z.boolean().optional(),
  /** The case's files in base64, since a later grading may not make it again. */
  files: z.record(z.string().regex(/^(?!.*(^|\/)\.\.(\/|$))(hidden-)?varied-\w+\/./), z.base64()),
});

const marking = z.strictObject({
  version: z.literal(version),
  rubric: list(rubricItem),
  /** What each group's items are added to. */
  starts: list(z.strictObject({ group: z.string(), from: z.enum(["full", "zero"]) })),
  /** Comments to reuse, from another assignment. */
  phrases: list(z.string()),
  students: list(studentMarking),
  answers: list(answer),
  /** The ids of the latest edits. One that a page sends again is not applied again. */
  applied: z.array(z.string()).optional(),
});

export type Marking = z.infer<typeof marking>;
export type RubricItem = z.infer<typeof rubricItem>;
export type StudentMarking = z.infer<typeof studentMarking>;
export type WrittenPlace = z.infer<typeof writtenPlace>;
export type Signature = { by?: string; at?: string };
export type Answer = z.infer<typeof answer>;

/** The marking of an --out folder, which is empty until somebody marks. Throws if it is damaged. */
export function readMarking(dir: string): Marking {
  const file = join(dir, markingName);
  return existsSync(file) ? readMarkingFile(file) : marking.parse({ version });
}

export function readMarkingFile(file: string): Marking {
  const damaged = (why: string) =>
    new GraderError(
      `${file} is damaged: ${why}. It is left as it is. Fix it or put a copy back; to start afresh, move it away.`,
    );
  const text = decodeFile(readFileSync(file));
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw damaged(`it is not JSON (${(error as Error).message})`);
  }
  if (Number(json?.version) > version)
    throw new GraderError(`${file} was written by a later release of Goldleaf; use that one`);
  const { data, error } = marking.safeParse(json);
  if (error)
    throw damaged(
      `at ${error.issues[0]?.path.join(".") || "its top"}, ${error.issues[0]?.message}`,
    );

  const ids = new Set(data.rubric.map(({ id }) => id));
  if (ids.size < data.rubric.length) throw damaged("two items of the rubric have one id");
  const orphan = data.students.find(({ items }) => items.some(({ id }) => !ids.has(id)));
  if (orphan) throw damaged(`${orphan.submission} has an item that is not in the rubric`);
  return data;
}

/** Call this only inside `withMarksLock`. */
export const writeMarking = (dir: string, value: Marking): void =>
  writeWhole(join(dir, markingName), `${JSON.stringify(value, null, 2)}\n`);

export const hasMarks = ({ full, items, comments }: StudentMarking): boolean =>
  full.length + items.length + comments.length > 0;
