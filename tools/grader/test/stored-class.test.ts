// OUT/.goldleaf/, and `grade publish` on top of it.
import { readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ClassStore } from "../src/results/class-store.ts";
import { parseRecords, recordLines } from "../src/results/record-file.ts";
import { read, write } from "./helpers.ts";
import { gradeInProcess } from "./in-process.ts";
import { assignmentIn, casesOf, standIn, upper } from "./stand-in.ts";

const groups = [
  { name: "basic", points: 10, cases: "cases" },
  { name: "secret", points: 4, cases: "hidden", hidden: true },
  { name: "design", points: 5, manual: true },
];

/** A folder in which ann and bob have been graded into out/. */
async function gradedClass() {
  const dir = dirname(assignmentIn({ groups }, casesOf("hidden", { z: ["zebra\n", "ZEBRA\n"] })));
  write(dir, { "class/ann/main": upper, "class/bob/main": 'return "ONE\\n"' });
  const grade = (line, options) => gradeInProcess(dir, line.split(" "), options);
  expect((await grade("class hw class --out out")).exitCode).toBe(0);
  return { dir, grade, store: new ClassStore(join(dir, "out")) };
}

test("publishing applies marks with no assignment, download or run", async () => {
  const { dir, grade } = await gradedClass();
  for (const name of ["hw", "class"]) rmSync(join(dir, name), { recursive: true });
  write(dir, { "out/marks.csv": read(dir, "out/marks.csv").replace("bob,,", "bob,,3") });
  const machine = standIn();

  expect((await grade("publish out", { machine })).stdout).toContain("bob: blank → 8");
  expect(read(dir, "out/feedback/bob.html")).not.toContain("ZEBRA");
  await grade("publish out --release", { machine });
  expect(read(dir, "out/feedback/bob.html")).toContain("ZEBRA");
  expect(machine.runs).toEqual([]);
});

test("publishing writes what grading wrote, and never reads report.json", async () => {
  const { dir, grade } = await gradedClass();
  const names = ["report.json", "grades.csv", "feedback/bob.html"];
  const before = names.map((name) => read(dir, "out", name));
  for (const name of names) rmSync(join(dir, "out", name));
  await grade("publish out");
  expect(names.map((name) => read(dir, "out", name))).toEqual(before);
});

test("the files are stored as they were graded, and go when no class needs them", async () => {
  const { dir, grade, store } = await gradedClass();
  const [ann, bob] = store.read().results.map(({ files }) => files[0].id);
  expect(store.readBytes(ann).toString()).toBe(upper);
  write(dir, { "class/bob/main": upper });
  await grade("class hw class --out out");
  const kept = readdirSync(join(dir, "out/.goldleaf/files"));
  expect([kept.includes(ann), kept.includes(bob)]).toEqual([true, false]);
});

test("a write that stops half way leaves the old class whole", async () => {
  const { store } = await gradedClass();
  const old = store.read();
  const stops = {
    get checks() {
      throw new Error("stopped");
    },
  };
  expect(() => store.write({ ...old, results: [old.results[0], stops] })).toThrow("stopped");
  expect(store.read()).toEqual(old);
});

test.for([
  ["cut short", (text) => text.slice(0, -30), "is damaged"],
  ["edited", (text) => text.replace('"score":5', '"score":9'), "is damaged"],
  ["from a later release", (text) => text.replace(/\d+/, "999"), "a later release"],
])("a store that is %s is refused, and no grade changes", async ([, change, message]) => {
  const { dir, grade } = await gradedClass();
  const [path, grades] = ["out/.goldleaf/class.jsonl", read(dir, "out/grades.csv")];
  write(dir, { [path]: change(read(dir, path)) });
  for (const line of ["publish out", "class hw class --out out --add"])
    expect(await grade(line)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message),
    });
  expect(read(dir, "out/grades.csv")).toBe(grades);
});

test("a log that many checks share is stored once", () => {
  const log = "a long log ".repeat(100);
  const records = Array.from({ length: 50 }, (_, n) => ({ log, byName: new Map([["n", n]]) }));
  const text = [...recordLines(1, records)].join("");
  expect(text.split(log)).toHaveLength(2);
  expect(parseRecords(Buffer.from(text), 1)).toEqual({ version: 1, records });
});

test("--add names those who were graded on other checks, until the class is regraded", async () => {
  const { dir, grade } = await gradedClass();
  write(dir, { "late/cy/main": upper });
  expect((await grade("class hw late --out out --add")).stderr).not.toContain("have changed");
  write(dir, { "hw/cases/two/expected/stdout": "ONE\n" });
  const warning = "the checks of basic have changed since these were graded: ann, bob";
  expect((await grade("class hw late --out out --add")).stderr).toContain(warning);
  expect((await grade("publish out")).stderr).toContain(warning);
  expect(read(dir, "out/index.html")).toContain("have changed since these were graded");
  expect((await grade("class hw class --out out")).stderr).not.toContain("have changed");
});

test("--group keeps the whole run that it replaces, and applies no override", async () => {
  const { dir, grade } = await gradedClass();
  write(dir, { "out/marks.csv": read(dir, "out/marks.csv").replace("bob,,,,,,", "bob,,,,,,18") });
  await grade("publish out");
  const whole = read(dir, "out/grades.csv");
  expect(whole).toContain("bob,18,19");
  expect((await grade("class hw class --out out --group basic")).stderr).toContain("earlier-1");
  expect(read(dir, "out/earlier-1/grades.csv")).toBe(whole);
  expect(read(dir, "out/grades.csv")).toContain("bob,5,10");
});
