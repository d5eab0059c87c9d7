// Two bugs on one input stay apart: in marking, under --add, and after a regrade.
import { expect, test } from "vitest";
import { write } from "./helpers.ts";
import { classArgs, gradedClass, marker } from "./marked-class.ts";
import { grade, right } from "./shout-in-process.ts";

/** A program for each student, which prints the given word whatever the input is. */
const printing = (dir, words) =>
  Object.fromEntries(
    Object.entries(words).map(([name, word]) => [
      `${dir}/${name}/main.js`,
      `return "${word}\\n" // ${name}`,
    ]),
  );

/** Bo and Cy have one bug, and an item for it. Di and Ed have another bug on the same input. */
async function markedClass() {
  const cwd = await gradedClass(printing("in", { bo: "x", cy: "x", di: "y", ed: "y" }));
  const page = await marker(cwd);
  await page.define("a", -2);
  const [{ id: bug, students }] = (await page.ask("class")).bugs;
  await page.edit({ kind: "bug-item", bug, students, item: "a", isOn: true });
  return { cwd, page };
}

/** For each bug, the names of its students, and of those who have an item through it. */
async function bugsOn(page) {
  const { bugs, students } = await page.ask("class");
  const names = (ids) => ids.map((id) => students.find((row) => row.id === id).name).sort();
  return bugs.map((bug) =>
    [names(bug.students), names(bug.items.flatMap(({ holders }) => holders))].map(String),
  );
}

test("an item that is given to one bug does not show under the other", async () => {
  const { page } = await markedClass();
  expect(await bugsOn(page)).toEqual([
    ["bo,cy", "bo,cy"],
    ["di,ed", ""],
  ]);
});

test("--add lists a new student under the bug that they have, and under no other", async () => {
  const { cwd, page } = await markedClass();
  for (const words of [{ fay: "y" }, { gus: "z" }]) {
    const dir = Object.keys(words)[0];
    await grade(write(cwd, printing(dir, words)), ["class", "hw", dir, "--out", "out", "--add"]);
  }
  expect(await bugsOn(page)).toEqual([
    ["di,ed,fay", ""],
    ["bo,cy", "bo,cy"],
    ["gus", ""],
  ]);
});

test("a mark follows its students when a regrade finds them failing in a new way", async () => {
  const { cwd, page } = await markedClass();
  await grade(write(cwd, printing("in", { bo: "z", cy: "z" })), classArgs);
  expect(await bugsOn(page)).toEqual([
    ["bo,cy", "bo,cy"],
    ["di,ed", ""],
  ]);

  const [{ id: bug, students }] = (await page.ask("class")).bugs;
  await page.edit({ kind: "bug-item", bug, students, item: "a", isOn: false });
  expect((await page.rows("items")).flat()).toEqual([]);
});

test("the marks of a bug that is gone do not move to the other bug", async () => {
  const { cwd, page } = await markedClass();
  await grade(write(cwd, { "in/bo/main.js": right, "in/cy/main.js": right }), classArgs);
  expect(await bugsOn(page)).toEqual([
    ["di,ed", ""],
    ["bo,cy", "bo,cy"],
  ]);
  expect((await page.ask("class")).bugs[1].title).toBe("From an earlier grading");
});
