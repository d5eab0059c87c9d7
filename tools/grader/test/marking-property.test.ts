// Two markers edit from screens that may be out of date, among kills, regrades and edits of marks.csv. Every mark that
// the server has acknowledged must be in the final grades, unless somebody who saw it has replaced it.
//
// A kill is a failure of one of the renames by which every file is replaced. A new server then takes over, and the
// page sends its edit again.
import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Conflict } from "../src/marking/edits.ts";
import { MarkedClass } from "../src/marking/index.ts";
import { saveEdit } from "../src/marking/save-edit.ts";
import { read, write } from "./helpers.ts";
import { classArgs, gradedClass, published } from "./marked-class.ts";
import { grade } from "./shout-in-process.ts";

const automatic = { ann: 10, bo: 0 };
const names = Object.keys(automatic);
const edits = ["item", "item", "full", "comment", "adjust", "points"];

const step = fc.record({
  kind: fc.constantFrom(...edits, ...edits, "look", "look", "resend", "regrade", "spreadsheet"),
  marker: fc.constantFrom("Al", "Jo"),
  name: fc.constantFrom(...names),
  item: fc.constantFrom("a", "b"),
  n: fc.integer({ min: 0, max: 3 }),
  insists: fc.boolean(),
  killedAt: fc.option(fc.integer({ min: 0, max: 6 }), { freq: 2 }),
});

/** Lets so many renames happen, and no more. */
async function killedAfter(renames, work) {
  let left = renames;
  const rename = fs.renameSync;
  const spy = vi.spyOn(fs, "renameSync").mockImplementation((...args) => {
    if (left-- <= 0) throw Object.assign(new Error("killed"), { syscall: "rename" });
    rename(...args);
  });
  await work().catch(() => {});
  spy.mockRestore();
  return left < 0;
}

const startingMarks = () => ({
  points: { a: -1, b: -2 },
  ...Object.fromEntries(
    names.map((name) => [
      name,
      { items: [], isFull: false, typed: "", adjust: "", comments: { a: "", b: "" } },
    ]),
  ),
});

/** The edit that a marker with this `screen` sends. `about` is what it may change or rely on, and `apply` is its effect. */
function planned({ kind, name, item, n }, screen) {
  const { items, isFull, typed, comments, adjust } = screen[name];
  const markIn = (marks) => [marks[name].items.toSorted(), marks[name].isFull, marks[name].typed];
  const [was, wording] = [
    { items, isFull, typed },
    { text: item, points: screen.points[item] },
  ];
  const isOn = !items.includes(item);
  return {
    item: {
      edit: { kind, item, isOn, was: { ...was, item: wording } },
      about: (marks) => [markIn(marks), isOn && marks.points[item]],
      apply: (marks) =>
        Object.assign(marks[name], {
          items: [...marks[name].items.filter((id) => id !== item), ...(isOn ? [item] : [])],
        }),
    },
    full: {
      edit: { kind, group: "design", isOn: n > 0, dropsDeductions: n > 0, was },
      about: markIn,
      apply: (marks) => Object.assign(marks[name], { isFull: n > 0 }, n > 0 && { items: [] }),
    },
    comment: {
      edit: { kind, id: item, text: "!".repeat(n), was: comments[item] },
      about: (marks) => marks[name].comments[item],
      apply: (marks) => Object.assign(marks[name].comments, { [item]: "!".repeat(n) }),
    },
    adjust: {
      edit: { kind: "cell", column: "adjust", text: `${n}`, was: adjust },
      about: (marks) => marks[name].adjust,
      apply: (marks) => Object.assign(marks[name], { adjust: `${n}` }),
    },
    points: {
      edit: {
        kind: "define-item",
        id: item,
        group: "design",
        text: item,
        points: -n - 1,
        was: wording,
      },
      about: (marks) => marks.points[item],
      apply: (marks) => Object.assign(marks.points, { [item]: -n - 1 }),
    },
  }[kind];
}

test("every acknowledged mark is in the final grades, or was knowingly replaced", async () => {
  const seen = { kills: 0, conflicts: 0, resent: 0 };
  async function holds(steps) {
    const cwd = await gradedClass();
    let server = new MarkedClass(join(cwd, "out"));
    const truth = startingMarks();
    const screens = { Al: startingMarks(), Jo: startingMarks() };
    const acknowledged = [];
    for (const [id, points] of Object.entries(truth.points))
      await saveEdit({ kind: "define-item", id, group: "design", text: id, points }, server);
    async function despiteKill(killedAt, work) {
      if (killedAt !== null && (await killedAfter(killedAt, work))) {
        seen.kills++;
        server = new MarkedClass(join(cwd, "out"));
      }
      return work();
    }

    for (const [at, now] of steps.entries()) {
      const { kind, marker, name, n, insists, killedAt } = now;
      if (kind === "look") screens[marker] = structuredClone(truth);
      else if (kind === "regrade") {
        write(cwd, { [`in/${name}/main.js`]: `${read(cwd, "in", name, "main.js")}\n` });
        await despiteKill(killedAt, () => grade(cwd, classArgs));
      } else if (kind === "spreadsheet") {
        truth[name].typed = `${n}`;
        write(cwd, {
          "out/marks.csv": read(cwd, "out/marks.csv").replace(
            new RegExp(`^${name},,\\d?`, "m"),
            `${name},,${n}`,
          ),
        });
      } else if (kind === "resend") {
        for (const edit of acknowledged.slice(-n - 1)) await saveEdit(edit, server);
        seen.resent += acknowledged.slice(-n - 1).length;
      } else {
        const { edit: change, about, apply } = planned(now, screens[marker]);
        const edit = {
          ...change,
          student: server.read().idOf.get(name),
          editId: `${at}`,
          by: marker,
        };
        const isUpToDate = `${about(screens[marker])}` === `${about(truth)}`;
        const before = JSON.stringify(truth);
        const refusal = await despiteKill(killedAt && killedAt % 2, () =>
          saveEdit(edit, server),
        ).catch((error) => error);
        if (refusal) {
          expect([refusal instanceof Conflict, isUpToDate]).toEqual([true, false]);
          seen.conflicts++;
          if (insists) await saveEdit({ ...edit, was: undefined }, server);
        }
        if (!refusal || insists) {
          apply(truth);
          acknowledged.push(edit);
        }
        // A marker who was not asked has changed nothing that they had not seen.
        if (!refusal && !isUpToDate) expect(JSON.stringify(truth)).toBe(before);
        screens[marker] = structuredClone(truth);
      }
    }

    const results = await published(cwd);
    for (const name of names) {
      const { items, isFull, typed, adjust, comments } = truth[name];
      const byRubric = Math.max(
        0,
        items.reduce((sum, id) => sum + truth.points[id], 5),
      );
      const design = typed ? Number(typed) : isFull || items.length > 0 ? byRubric : null;
      expect(results[name].score).toBe(
        design === null ? null : automatic[name] + design + Number(adjust),
      );
      expect((results[name].comments ?? []).map(({ text }) => text).sort()).toEqual(
        Object.values(comments).filter(Boolean).sort(),
      );
    }
  }
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 40 }), holds), {
    seed: 21,
    numRuns: 15,
  });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
});
