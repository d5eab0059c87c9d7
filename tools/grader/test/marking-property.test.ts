// Random edits, kills and regrades lose no mark. A kill is a failure of one of the renames by which
// every file is replaced, after which a new server takes over and the page sends its edit again.
import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { MarkedClass } from "../src/marking/index.ts";
import { saveEdit } from "../src/marking/save-edit.ts";
import { read, write } from "./helpers.ts";
import { classArgs, gradedClass, published } from "./marked-class.ts";
import { grade } from "./shout-in-process.ts";

const names = ["ann", "bo", "cy"];
const automatic = { ann: 10, bo: 0, cy: 0 };

const step = fc.record({
  kind: fc.constantFrom(
    "item",
    "item",
    "full",
    "comment",
    "adjust",
    "points",
    "hand-in",
    "spreadsheet",
  ),
  name: fc.constantFrom(...names),
  item: fc.constantFrom("a", "b"),
  n: fc.integer({ min: 0, max: 3 }),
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

test("whatever was saved is in the published grades", async () => {
  let kills = 0;
  async function holds(steps) {
    const cwd = await gradedClass();
    let server = new MarkedClass(join(cwd, "out"));
    const points = { a: -1, b: -2 };
    const model = Object.fromEntries(
      names.map((name) => [name, { items: new Set(), comments: new Map() }]),
    );
    const define = (id) => ({
      kind: "define-item",
      id,
      group: "design",
      text: id,
      points: points[id],
    });
    for (const id of ["a", "b"]) await saveEdit(define(id), server);

    for (const { kind, name, item, n, killedAt } of steps) {
      const own = model[name];
      const { idOf, byId } = server.read();
      const whose = { student: idOf.get(name), handIn: byId.get(idOf.get(name)).handIn };
      const save = (edit) => () => saveEdit({ ...whose, ...edit }, server);
      const work = {
        item() {
          own.items[n > 0 ? "add" : "delete"](item);
          return save({ kind, item, isOn: n > 0 });
        },
        full() {
          own.isFull = n > 0;
          return save({ kind, group: "design", isOn: n > 0 });
        },
        comment() {
          const was = own.comments.get(item) ?? "";
          own.comments.set(item, "!".repeat(n));
          return save({ kind, id: item, text: "!".repeat(n), was });
        },
        adjust() {
          const was = `${own.adjust ?? ""}`;
          own.adjust = n;
          return save({ kind: "cell", column: "adjust", text: `${n}`, was });
        },
        points() {
          points[item] = -n;
          return save(define(item));
        },
        "hand-in"() {
          write(cwd, { [`in/${name}/main.js`]: `${read(cwd, "in", name, "main.js")}\n` });
          return () => grade(cwd, classArgs);
        },
        spreadsheet() {
          own.typed = n;
          const typed = read(cwd, "out/marks.csv").replace(
            new RegExp(`^${name},,\\d?`, "m"),
            `${name},,${n}`,
          );
          return async () => write(cwd, { "out/marks.csv": typed });
        },
      }[kind]();
      if (
        killedAt !== null &&
        (await killedAfter(kind === "hand-in" ? killedAt : killedAt % 2, work))
      ) {
        kills++;
        server = new MarkedClass(join(cwd, "out"));
      }
      await work();
    }

    const results = await published(cwd);
    for (const name of names) {
      const { items, isFull, typed, adjust = 0, comments } = model[name];
      const byRubric = Math.max(
        0,
        [...items].reduce((sum, id) => sum + points[id], 5),
      );
      const design = typed ?? (isFull || items.size > 0 ? byRubric : null);
      expect(results[name].score).toBe(design === null ? null : automatic[name] + design + adjust);
      expect((results[name].comments ?? []).map(({ text }) => text).sort()).toEqual(
        [...comments.values()].filter(Boolean).sort(),
      );
    }
  }
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 12, maxLength: 25 }), holds), {
    seed: 21,
    numRuns: 15,
  });
  expect(kills).toBeGreaterThan(30);
});
