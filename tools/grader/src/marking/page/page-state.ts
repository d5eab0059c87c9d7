// All that the page knows: the class, the student on the screen, and the edits on their way.

import type { EditOf } from "../edits.ts";
import type { ClassView, FileView, MarksView, News, StudentRow, WorkView } from "../views.ts";
import { filterNamed, isToDo } from "./filters.ts";
import { isField } from "./is-field.ts";
import { Outbox, type Saved } from "./outbox.ts";
import { Presence } from "./presence.ts";
import { request } from "./request.ts";
import { remember, remembered, withStorage } from "./storage.ts";

export interface Open {
  id: string;
  work: WorkView;
  marks: MarksView;
}

export type DialogName =
  "name" | "team" | "students" | "bugs" | "questions" | "feedback" | "publish" | "help";

/** A comment that is being written. It has no `place` if it is on the whole work. `was` is the saved text. */
export type Draft = Pick<EditOf<"comment">, "id" | "text" | "place"> & {
  anchor: string;
  was: string;
};

const pollMs = 2000;
const markerKey = "goldleaf marker";

export class PageState {
  view: ClassView;
  open: Open | undefined;
  marker = withStorage((storage) => storage.getItem(markerKey)) ?? "";
  dialog: DialogName | undefined;
  draft: Draft | undefined;
  /** The comments that Esc has put aside, by student. */
  readonly putAside = new Map<string, Draft[]>();
  /** What was typed into a form that has since been closed, by the form's name. */
  readonly typed = new Map<string, string>();
  /** The id of the item that is being changed, or the group that gets a new one. */
  itemForm: { group: string; id?: string } | undefined;
  /** A passing message. */
  notice = "";
  isArriving = false;
  /** Resolves when the student who was last asked for is on the screen, or with false if they cannot be. */
  arrival: Promise<boolean> = Promise.resolve(true);
  readonly outbox: Outbox;
  readonly presence: Presence;
  readonly #draw: () => void;
  /** The student who is on the way to the screen, and whom the server must already count as open. */
  #coming: string | undefined;
  /** The screen of a student for whom a regrade has brought in another submission. */
  #outdated: Open | undefined;
  /** The server may have been started again with --anonymous since this page was sent names. */
  #hasNames: boolean;
  /** The next student is fetched ahead, so that they appear at once. */
  readonly #ahead = new Map<string, Promise<Open>>();

  constructor(view: ClassView, folder: string, draw: () => void) {
    this.view = view;
    this.#draw = draw;
    this.#hasNames = view.hidesNames === false;
    this.outbox = new Outbox(folder, remembered.tab, (saved) => this.#take(saved));
    this.presence = new Presence(() => ({
      marker: this.marker,
      student: this.#coming ?? this.open?.id,
      candidates: this.candidates.map(({ id }) => id),
    }));
    const pollAgain = () => setTimeout(() => this.poll().then(pollAgain), pollMs);
    pollAgain();
  }

  set(
    change: Partial<Pick<PageState, "marker" | "dialog" | "draft" | "itemForm" | "notice">>,
  ): void {
    Object.assign(this, change);
    if (change.marker) withStorage((storage) => storage.setItem(markerKey, this.marker));
    this.#draw();
  }

  get filter(): string {
    return remembered.filter;
  }

  setFilter(filter: string): void {
    remember({ filter });
    this.#draw();
  }

  get filtered(): StudentRow[] {
    return this.view.students.filter(filterNamed(this.filter, this.view));
  }

  /** The others whom the filter lets through, from the nearest on, going round at the end. */
  neighbours(step: 1 | -1): StudentRow[] {
    const all = step === 1 ? this.view.students : this.view.students.toReversed();
    const at = all.findIndex(({ id }) => id === (this.#coming ?? this.open?.id));
    return [...all.slice(at + 1), ...all.slice(0, Math.max(0, at))].filter(
      filterNamed(this.filter, this.view),
    );
  }

  /** A student with an edit on its way is taken to be marked. */
  isLeft({ id, state }: StudentRow): boolean {
    return (
      isToDo(state) && !this.outbox.pending.some((edit) => "student" in edit && edit.student === id)
    );
  }

  /**
   * The students whom this marker could mark next. Another marker's share counts only if it is the filter.
   */
  get candidates(): StudentRow[] {
    const isOwn = ({ marker = this.marker }: StudentRow) =>
      marker === this.marker || this.filter === `share ${marker}`;
    return this.neighbours(1).filter((row) => this.isLeft(row) && isOwn(row));
  }

  /** `find` gives the student's id, or else undefined, after it has said why there is none. */
  go(find: () => string | undefined | Promise<string | undefined>): void {
    this.isArriving = true;
    const arrival = this.arrival.then(async () => {
      const id = await find();
      const hasArrived = id !== undefined && (await this.#open(id));
      this.isArriving = this.arrival !== arrival;
      this.#draw();
      return hasArrived;
    });
    this.arrival = arrival;
    this.#draw();
  }

  show(id: string): void {
    this.go(() => id);
  }

  /** Everything that was sent is asked for again, so that no name stays in the page. */
  hideNames(hidesNames: boolean): void {
    remember({ hidesNames });
    this.#hasNames = !hidesNames;
    this.#ahead.clear();
    this.go(async () => {
      await this.refresh().catch(() => {});
      return this.open?.id;
    });
  }

  async unfold({ path }: FileView): Promise<void> {
    const { open } = this;
    if (open === undefined) return;
    try {
      const file = await request<FileView>("file", { student: open.id, path });
      open.work = {
        ...open.work,
        files: open.work.files.map((old) => (old.path === path ? file : old)),
      };
      this.#draw();
    } catch (error) {
      this.set({ notice: `That file cannot be shown: ${(error as Error).message}.` });
    }
  }

  async refresh(): Promise<void> {
    this.#take({ view: await request<ClassView>("class") });
  }

  /** Asks whether anything has changed, and whom other markers have open. */
  async poll(): Promise<void> {
    const { presence } = this;
    const before = JSON.stringify([presence.trouble, presence.elsewhere]);
    const news = await presence.ask();
    if (news && news.revision !== this.view.revision && this.outbox.pending.length === 0)
      await this.refresh().catch(() => {});
    if (JSON.stringify([presence.trouble, presence.elsewhere]) !== before) this.#draw();
    if (news) this.#reopen(news);
    const id = presence.next ?? this.candidates[0]?.id ?? this.neighbours(1)[0]?.id;
    if (news === undefined || id === undefined || this.#ahead.has(id)) return;
    const ahead = this.#fetch(id);
    this.#ahead.set(id, ahead);
    ahead.catch(() => this.#ahead.delete(id));
  }

  async #open(id: string): Promise<boolean> {
    this.#coming = id;
    try {
      const open = await (this.#ahead.get(id) ?? this.#fetch(id));
      this.open = open.work.grading === this.view.grading ? open : await this.#fetch(id);
      remember({}, id);
      this.set({ draft: undefined, itemForm: undefined, dialog: undefined, notice: "" });
      return true;
    } catch (error) {
      this.set({ notice: `That student cannot be shown: ${(error as Error).message}.` });
      return false;
    } finally {
      [this.#coming, this.presence.given] = [undefined, undefined];
      this.#ahead.clear();
      // This waits until the student has been painted.
      requestAnimationFrame(() => setTimeout(() => this.#afterArrival()));
    }
  }

  #afterArrival(): void {
    if (this.open && this.open.marks.tick < this.view.tick) void this.#refreshOpen();
    void this.poll();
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

  /** After a regrade the marks go with other files, so they wait until those are shown. */
  #takeMarks(marks: MarksView | undefined): void {
    const { open } = this;
    if (open === undefined || marks?.id !== open.id || marks.tick < open.marks.tick) return;
    if (marks.handIn === open.marks.handIn) open.marks = marks;
    else this.#outdated = open;
  }

  /**
   * Shows the student again if the screen is out of date. It waits while the marker is typing, so that they
   * do not lose the field.
   */
  #reopen(news: News): void {
    const { open } = this;
    if (open === undefined || this.isArriving || this.draft || isField(document.activeElement))
      return;
    if (news.isAnonymous && this.#hasNames) this.hideNames(true);
    else if (this.#outdated === open) {
      this.#ahead.clear();
      this.show(open.id);
      void this.arrival.then(() =>
        this.set({ notice: "A regrade has brought in a new submission for this student." }),
      );
    }
  }
}
