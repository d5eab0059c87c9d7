// What the server sends to the page. The page imports only these types, and those of the edits.

import type { CommentPlace, Frame } from "#model";
import type { RubricItem, Signature, WrittenPlace } from "#results";

/** `check` is for marks that somebody should look at again. */
export type MarkingState = "unmarked" | "check" | "marked" | "excused";

export interface ClassView {
  /** Of two views, the one with the higher tick is the newer. */
  tick: number;
  revision: string;
  grading: string;
  title: string;
  /** Why nothing can be saved at present. */
  problem?: string;
  /** It is "always" under `grade mark --anonymous`, when no page can show the names. */
  hidesNames: boolean | "always";
  hasUnpublishedMarks: boolean;
  chargesLateness: boolean;
  groups: { name: string; points: number; isBonus: boolean; from: "full" | "zero" }[];
  rubric: (RubricItem & { holders: number })[];
  students: StudentRow[];
  bugs: BugView[];
  questions: QuestionView[];
  /** The comments that were written so far, the most used first. */
  phrases: string[];
  lastPublishing: { release: boolean; keepGrades: boolean; gradebook?: string; column?: string };
}

/** What a tab learns each time that it asks. */
export interface News {
  revision: string;
  /** The server hides the names from everyone. */
  isAnonymous: boolean;
  /** The student who is held for this tab. */
  next?: string;
  /** What the other tabs have open, and hold. */
  elsewhere: { marker: string; student?: string; next?: string }[];
}

export interface StudentRow {
  id: string;
  name: string;
  /** Logins and addresses to search by. */
  handles?: string;
  /** Whose share of the class they are in. */
  marker?: string;
  section?: string;
  state: MarkingState;
  score: number | null;
  maxScore: number;
  needsAttention: boolean;
  hasFailures: boolean;
  isLate: boolean;
  items: string[];
}

export interface BugView {
  id: string;
  /** The input or the test, at a glance. */
  title: string;
  message: string;
  students: string[];
  /** What was given through this bug, and to whom. A regrade may have moved them to another bug. */
  items: { id: string; holders: string[] }[];
  comments: { id: string; text: string; holders: string[] }[];
}

export interface QuestionView {
  name: string;
  question: string;
  why: string;
  inputs: { title: string; text: string }[];
  /** The solution's answer, and then each different one of the students'. */
  answers: { title: string; text: string }[];
  verdict?: "legal" | "illegal" | "solution-wrong";
}

export interface MarksView {
  tick: number;
  id: string;
  grading: string;
  handIn?: string;
  score: number | null;
  maxScore: number;
  automatic: string;
  groups: { name: string; score: number | null; isFull: boolean; signed?: Signature }[];
  items: string[];
  /** The common bug through which an item was given. */
  bugOfItems: Record<string, string | undefined>;
  signedItems: Record<string, Signature | undefined>;
  /** The text in marks.csv, by column. */
  cells: Record<string, string>;
  signedCells: Record<string, Signature | undefined>;
  adjustments: string[];
  comments: CommentView[];
  /** Why the marks should be looked at again. Keeping them settles these. */
  flags: string[];
  /** What the page had written into cells that now have their old values again. */
  reverted: { column: string; value: string }[];
  attention: string[];
  /** The results as HTML, in which all of the student's text is escaped. */
  findings: string;
}

export interface CommentView {
  id: string;
  text: string;
  place?: CommentPlace;
  written?: WrittenPlace;
  /** The common bug through which it was given. */
  bug?: string;
  signed?: Signature;
}

/** What only a regrade changes. */
export interface WorkView {
  grading: string;
  files: FileView[];
  /** How many more files there are than are listed. */
  unlisted: number;
  places: (Pick<Frame, "file" | "cell" | "line"> & { label: string })[];
}

export interface FileView {
  path: string;
  id: string;
  /** Why it is not shown, or not at first. */
  notice?: string;
  /** It has no `sections` yet, but the page may ask for them. */
  isFolded?: boolean;
  sections?: { cell?: number; isProse?: boolean; lines: LineView[]; outputs?: OutputView[] }[];
}

/** What a cell of a notebook printed or drew. A picture is a data URL. */
export interface OutputView {
  text?: string;
  picture?: string;
}

export interface LineView {
  /** Pieces of text, each with the class that colours it. */
  tokens: [text: string, kind?: string][];
  isStarter?: boolean;
}
