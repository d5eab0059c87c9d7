import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, read, write } from "./helpers.ts";
import { grade, right, shout, wrong } from "./shout-in-process.ts";

const args = ["class", "hw", "in", "--out", "out", "--no-sandbox"];
const pair = { "in/a/main.js": right, "in/b/main.js": wrong };

test("writes the four reports, and exits 0 whatever the scores", async () => {
  const cwd = folder({ ...shout(), ...pair });
  expect((await grade(cwd, args)).exitCode).toBe(0);
  expect(read(cwd, "out/grades.csv")).toBe(
    "\uFEFFsubmission,score,max_score,basic\na,10,10,10\nb,0,10,0\n",
  );
  expect(JSON.parse(read(cwd, "out/report.json")).version).toBe(1);
  expect(readdirSync(join(cwd, "out/feedback"))).toEqual(["a.html", "b.html"]);
  expect(read(cwd, "out/index.html")).toContain('href="feedback/b.html"');
});

test("feedback holds nothing of a hidden group until --release", async () => {
  const groups = [
    { name: "basic", points: 10, cases: "cases" },
    { name: "covert", points: 7, cases: "more", hidden: true },
  ];
  const more = { "hw/more/arcane/stdin": "zebra\n", "hw/more/arcane/expected/stdout": "ZEBRA\n" };
  const cwd = folder({ ...shout({ groups }), ...more, ...pair });
  await grade(cwd, [...args, "--seed", "hushhush"]);
  expect(read(cwd, "out/feedback/b.html")).not.toMatch(/covert|arcane|zebra|\/17|hushhush/i);
  await grade(cwd, [...args, "--release"]);
  expect(read(cwd, "out/feedback/b.html")).toMatch(/0\/17[\s\S]*covert[\s\S]*ZEBRA/);
});

test("--out loses nothing that the grader did not write", async () => {
  const cwd = folder({ ...shout(), ...pair, "out/notes.txt": "mine", "site/index.html": "mine" });
  await grade(cwd, args);
  write(cwd, { "out/grades.csv": "edited", "out/feedback/mine.html": "mine" });
  rmSync(join(cwd, "in/b"), { recursive: true });
  await grade(cwd, args);
  expect(readdirSync(join(cwd, "out/feedback"))).toEqual(["a.html", "mine.html"]);
  expect([read(cwd, "out/notes.txt"), read(cwd, "out/grades.kept-1.csv")]).toEqual([
    "mine",
    "edited",
  ]);
  expect((await grade(cwd, [...args, "--out", "site"])).exitCode).toBe(2);
  expect(read(cwd, "site/index.html")).toBe("mine");
});
