// What keeps several markers from undoing each other's work.
import { expect, test } from "vitest";
import { read, write } from "./helpers.ts";
import { classArgs, gradedClass, groups, marker, published } from "./marked-class.ts";
import { grade, shout } from "./shout-in-process.ts";

const blank = { items: [], isFull: false, typed: "" };
const give = (item, more) => ({ kind: "item", item, isOn: true, was: blank, ...more });
const full = { kind: "full", group: "design", isOn: true, dropsDeductions: true, was: blank };

test.each([
  ["full marks", full],
  ["another item", give("b")],
  ["a typed mark", { kind: "cell", column: "design", text: "2", was: "", over: blank }],
])("%s from a marker who has not seen an item is refused, with who gave that", async (_, edit) => {
  const cwd = await gradedClass();
  const page = await marker(cwd);
  for (const id of ["a", "b"]) await page.define(id, -1);
  await page.editOf("ann", give("a", { by: "Jo" }));
  await expect(page.editOf("ann", edit)).rejects.toThrow(/^409 Jo has .*-1 "Item a"/);
  expect((await published(cwd)).ann.score).toBe(14);
});

test("the rubric, a bug's comment and the split are not changed unseen either", async () => {
  const page = await marker(await gradedClass());
  const [{ id: bug, students }] = (await page.ask("class")).bugs;
  const wording = { text: "Item a", points: -1 };
  await page.define("a", -3);
  await page.editOf("ann", give("a"));
  await page.edit({ kind: "bug-comment", bug, students, id: "c", text: "New" });
  await page.edit({ kind: "split", markers: ["Jo"] });
  const { id: student } = await page.about("bo");
  for (const edit of [
    { ...give("a"), student, was: { ...blank, item: wording } },
    { kind: "bug-item", bug, students, item: "a", isOn: true, was: wording },
    { kind: "remove-item", id: "a", was: { ...wording, points: -3, holders: 0 } },
    { kind: "bug-comment", bug, students, id: "c", text: "Mine", was: "Old" },
    { kind: "split", markers: ["Al"], was: [] },
  ])
    await expect(page.edit(edit), edit.kind).rejects.toThrow(/^409/);
});

test("an edit that is sent again is not applied again, even by another server", async () => {
  const cwd = await gradedClass();
  const page = await marker(cwd);
  await page.editOf("ann", { ...full, editId: "first", by: "Jo" });
  expect((await page.about("ann")).groups[0].signed).toEqual({
    by: "Jo",
    at: expect.stringMatching(/^20.*Z$/),
  });
  await page.editOf("ann", { kind: "full", group: "design", isOn: false });
  await (await marker(cwd)).editOf("ann", { ...full, editId: "first" });
  expect((await published(cwd)).ann.score).toBeNull();
});

test("the undo of an edit that was refused leaves the other marker's mark alone", async () => {
  const page = await marker(await gradedClass());
  await page.editOf("ann", full);
  await expect(page.editOf("ann", { ...full, editId: "mine" })).rejects.toThrow(/^409/);
  await page.editOf("ann", {
    kind: "full",
    group: "design",
    isOn: false,
    was: { ...blank, isFull: true },
    undoes: "mine",
  });
  expect((await page.about("ann")).score).toBe(15);
});

test("an item is not given by a marker who expects marks to start elsewhere", async () => {
  const page = await marker(await gradedClass());
  await page.define("theirs", -1);
  await page.define("mine", 2);
  await expect(
    page.editOf("ann", give("mine", { was: { ...blank, from: "zero" } })),
  ).rejects.toThrow(/^409.*count from full marks/);
});

test("two servers never give out the same student", async () => {
  const cwd = await gradedClass();
  const pages = [await marker(cwd), await marker(cwd)];
  const wanted = await pages[0].rows("id");
  const ask = (at) => pages[at % 2].ask("news", { tab: `${at}`, wanted });
  const given = await Promise.all([0, 1, 2, 3].map(ask));
  expect(given.map(({ next }) => next).sort()).toEqual([...wanted.sort(), undefined]);
  const [holder, idle] = [
    given.findIndex(({ next }) => next),
    given.findIndex(({ next }) => !next),
  ];
  await pages[0].ask("news", { tab: `${holder}` });
  expect((await ask(idle)).next).toBe(given[holder].next);
});

test("a class is split by what is left to mark, or by the last gradebook's sections", async () => {
  const book =
    "Student,ID,SIS Login ID,Section,Lab (7)\nPoints Possible,,,,15\nA,1,ann,Mon,\nB,2,bo,Tue,\nC,3,cy,Mon,\n";
  const cwd = await gradedClass({ "book.csv": book });
  await published(cwd, "--gradebook", "book.csv");
  await published(cwd);
  const page = await marker(cwd);
  await page.editOf("cy", full);
  await page.edit({ kind: "split", markers: ["Al", "Jo"] });
  expect((await page.rows("marker")).slice(0, 2).sort()).toEqual(["Al", "Jo"]);
  const sections = [
    { section: "Mon", marker: "Jo" },
    { section: "Tue", marker: "Al" },
  ];
  await page.edit({ kind: "split", markers: ["Al", "Jo"], sections });
  expect([await page.rows("marker"), await page.rows("state")]).toEqual([
    ["Jo", "Al", "Jo"],
    ["unmarked", "unmarked", "marked"],
  ]);
});

test("marks that were made out of other points are flagged, until they are kept or changed", async () => {
  const cwd = await gradedClass({ "out/marks.csv": "submission,design\ncy,5\n" });
  const page = await marker(cwd);
  await page.define("a", 5);
  await page.editOf("ann", give("a"));
  await page.editOf("bo", full);
  write(cwd, shout({ groups: [groups[0], { ...groups[1], points: 10 }] }));
  await grade(cwd, classArgs);
  const flagged = async () =>
    Object.values(await published(cwd)).map(({ attention }) =>
      /out of 5.*worth 10/.test(attention),
    );
  expect([await flagged(), await page.rows("score")]).toEqual([
    [true, false, true],
    [15, 10, 5],
  ]);

  await page.editOf("ann", { kind: "keep" });
  write(cwd, { "out/marks.csv": read(cwd, "out/marks.csv").replace("cy,5", "cy,9") });
  expect(await flagged()).toEqual([false, false, false]);
  await page.editOf("ann", { kind: "keep", isOn: false });
  expect(await flagged()).toEqual([true, false, false]);
});
