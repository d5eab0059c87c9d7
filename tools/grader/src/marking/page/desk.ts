// All that the page knows: the class, the student on the screen, and the edits on their way.

import type { Edit } from "../edits.ts";
import type { ClassView, FileView, MarksView, StudentRow, WorkView } from "../views.ts";
import { filterNamed } from "./filters.ts";
import { Outbox, request, type Saved } from "./outbox.ts";

export interface Open {
  id: string;
  work: WorkView;
  marks: MarksView;
}

export type DialogName = "students" | "bugs" | "questions" | "feedback" | "publish" | "help";

/** A comment that is being written. It has no `place` if it is on the work as a whole. */
export type Draft = Pick<Extract<Edit, { kind: "comment" }>, "id" | "text" | "place"> & {
  anchor: string;
};

const pollMs = 2000;

/** `crypto.randomUUID` is missing from some browsers on a page without TLS. */
export const newId = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

export class Desk {
  view: ClassView;
  open: Open | undefined;
  filter = "all";
  hidesNames = history.state?.hidesNames === true;
  dialog: DialogName | undefined;
  draft: Draft | undefined;
  /** The id of the item that is being changed, or the group that gets a new one. */
  itemForm: { group: string; id?: string } | undefined;
  /** A passing message. */
  notice = "";
  /** Why the server cannot be reached. */
  offline: string | undefined;
  openElsewhere: string[] = [];
  /** Resolves when the student who was last asked for is on the screen. */
  arrival: Promise<void> = Promise.resolve();
  readonly outbox: Outbox;
  readonly #draw: () => void;
  /** It lasts through a reload, so that a tab is never taken for another marker's. */
  readonly #tab: string = history.state?.tab ?? newId();
  /** The next student is fetched ahead, so that they appear at once. */
  readonly #ahead = new Map<string, Promise<Open>>();

  constructor(view: ClassView, folder: string, draw: () => void) {
    this.view = view;
    this.#draw = draw;
    this.outbox = new Outbox(folder, this.#tab, (saved) => this.#take(saved));
    setInterval(() => this.poll(), pollMs);
  }

  set(
    change: Partial<
      Pick<Desk, "filter" | "hidesNames" | "dialog" | "draft" | "itemForm" | "notice">
    >,
  ): void {
    Object.assign(this, change);
    if ("hidesNames" in change) this.#remember();
    this.#draw();
  }

  /** With names hidden, the order must not give them away either. */
  get students(): StudentRow[] {
    const { students } = this.view;
    return this.hidesNames ? students.toSorted((a, b) => (a.id < b.id ? -1 : 1)) : students;
  }

  get filtered(): StudentRow[] {
    return this.students.filter(filterNamed(this.filter, this.view));
  }

  nameOf({ id, name }: StudentRow): string {
    return this.hidesNames ? `Student ${id.slice(0, 5)}` : name;
  }

  /** The next one that the filter lets through, going round at the end. */
  neighbour(
    step: 1 | -1,
    isWanted: (row: StudentRow) => boolean = () => true,
  ): StudentRow | undefined {
    const all = step === 1 ? this.students : this.students.toReversed();
    const at = all.findIndex(({ id }) => id === this.open?.id);
    const passes = filterNamed(this.filter, this.view);
    return [...all.slice(at + 1), ...all.slice(0, Math.max(0, at))].find(
      (row) => passes(row) && isWanted(row),
    );
  }

  /** One whom another marker has open is taken only if nobody else is left. */
  get nextUnmarked(): StudentRow | undefined {
    const isToDo = ({ id, state }: StudentRow) =>
      (state === "unmarked" || state === "check") &&
      !this.outbox.pending.some((edit) => "student" in edit && edit.student === id);
    return (
      this.neighbour(1, (row) => isToDo(row) && !this.openElsewhere.includes(row.id)) ??
      this.neighbour(1, isToDo)
    );
  }

  show(id: string): void {
    this.arrival = this.arrival.then(async () => {
      const wasAhead = this.#ahead.has(id);
      try {
        const open = await (this.#ahead.get(id) ?? this.#fetch(id));
        this.open = open.work.grading === this.view.grading ? open : await this.#fetch(id);
        this.#remember();
        this.set({ draft: undefined, dialog: undefined, notice: "" });
      } catch (error) {
        this.set({ notice: `That student cannot be shown: ${(error as Error).message}.` });
      }
      this.#ahead.clear();
      // This waits until the student has been painted.
      requestAnimationFrame(() => setTimeout(() => this.#afterArrival(wasAhead)));
    });
  }

  async unfold({ path }: FileView): Promise<void> {
    const { open } = this;
    if (open === undefined) return;
    try {
      const file = await request<FileView>("file", { student: open.id, path });
      open.work = {
        ...open.work,
        files: open.work.files.map((one) => (one.path === path ? file : one)),
      };
      this.#draw();
    } catch (error) {
      this.set({ notice: `That file cannot be shown: ${(error as Error).message}.` });
    }
  }

  async refresh(): Promise<void> {
    this.#take({ view: await request<ClassView>("class") });
  }

  /** Keeps what a reload needs. */
  #remember(): void {
    history.replaceState(
      { tab: this.#tab, hidesNames: this.hidesNames },
      "",
      `#${this.open?.id ?? ""}`,
    );
  }

  #afterArrival(wasAhead: boolean): void {
    if (wasAhead) void this.#refreshOpen();
    void this.poll();
    const { id } = this.nextUnmarked ?? this.neighbour(1) ?? {};
    if (id === undefined || this.#ahead.has(id)) return;
    const ahead = this.#fetch(id);
    this.#ahead.set(id, ahead);
    ahead.catch(() => this.#ahead.delete(id));
  }

  async #fetch(student: string): Promise<Open> {
    const [work, marks] = await Promise.all([
      request<WorkView>("work", { student }),
      request<MarksView>("marks", { student }),
    ]);
    // A regrade may end between the two answers.
    return work.grading === marks.grading ? { id: student, work, marks } : this.#fetch(student);
  }

  #take(saved?: Saved): void {
    if (saved && saved.view.tick > this.view.tick) this.view = saved.view;
    if (saved && saved.marks?.id === this.open?.id) this.#takeMarks(saved.marks);
    else if (saved) void this.#refreshOpen();
    this.#draw();
  }

  async #refreshOpen(): Promise<void> {
    const student = this.open?.id;
    if (student === undefined) return;
    this.#takeMarks(await request<MarksView>("marks", { student }).catch(() => undefined));
    this.#draw();
  }

  /** After a regrade the marks go with other files, so those are shown first, unless a comment is being written. */
  #takeMarks(marks: MarksView | undefined): void {
    const { open } = this;
    if (open === undefined || marks?.id !== open.id || marks.tick < open.marks.tick) return;
    if (marks.handIn === open.marks.handIn) open.marks = marks;
    else if (this.draft === undefined) {
      this.#ahead.clear();
      this.show(open.id);
      void this.arrival.then(() =>
        this.set({ notice: "A regrade has brought in a new hand-in for this student." }),
      );
    }
  }

  /** Asks whether anything has changed, and whom other markers have open. */
  async poll(): Promise<void> {
    const before = JSON.stringify([this.offline, this.openElsewhere]);
    try {
      const query = { tab: this.#tab, student: this.open?.id ?? "" };
      const news = await request<{ revision: string; openElsewhere: string[] }>("news", query);
      this.openElsewhere = news.openElsewhere;
      this.offline = undefined;
      if (news.revision !== this.view.revision && this.outbox.pending.length === 0)
        await this.refresh();
    } catch (error) {
      this.offline = (error as Error).message;
    }
    if (JSON.stringify([this.offline, this.openElsewhere]) !== before) this.#draw();
  }
}
