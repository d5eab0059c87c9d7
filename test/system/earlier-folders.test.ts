// An --out folder of an earlier release has no stored class. It must lose nothing on its way to one.
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, read, root, start, write } from "../support.ts";

function copyOf(release) {
  const dir = folder();
  cpSync(join(root, "test/releases", release), dir, { recursive: true });
  return dir;
}
const grade = (cwd, line) =>
  start("grade", line.split(" "), { cwd, env: { XDG_CACHE_HOME: folder() } });
const scoresIn = (dir) =>
  Object.fromEntries(
    JSON.parse(read(dir, "grades/report.json")).results.map(({ submission, score }) => [
      submission,
      score,
    ]),
  );

test("a marked folder of 654eecf takes --add, a publishing and a regrade", async () => {
  const dir = copyOf("654eecf");
  const marks = read(dir, "grades/marks.csv");
  const marked = { ann: 14.5, bob: 7, cy: 7 };

  const added = await grade(dir, "class shout late --out grades --add --no-sandbox");
  expect(added.stderr).toContain("an earlier release graded these");
  expect(scoresIn(dir)).toEqual({ ...marked, dee: null });
  const withExcused = marks.replaceAll("\r\n", ",\r\n").replace(",\r\n", ",excused\r\n");
  expect(read(dir, "grades/marks.csv").slice(0, withExcused.length)).toBe(withExcused);
  expect(read(dir, "grades/feedback/ann.html")).toContain("Clear names, café style");
  expect(read(dir, "grades/feedback/bob.html")).toContain("TWO");

  write(dir, { "grades/marks.csv": read(dir, "grades/marks.csv").replace("dee,,", "dee,,5") });
  expect((await grade(dir, "publish grades")).stdout).toContain("dee: blank → 15");

  cpSync(join(dir, "late"), join(dir, "class"), { recursive: true });
  const regraded = await grade(dir, "class shout class --out grades --no-sandbox");
  expect(regraded.stderr).not.toContain("earlier release");
  expect(scoresIn(dir)).toEqual({ ...marked, dee: 15 });
  expect(read(dir, "grades/seed.txt")).toBe("pinned\n");
  expect(existsSync(join(dir, "grades/earlier-1"))).toBe(false);
});

test("a folder of 671f663 takes --add, and keeps every score", async () => {
  const dir = copyOf("671f663");
  const before = scoresIn(dir);
  cpSync(join(dir, "class/right"), join(dir, "late/dee"), { recursive: true });
  await grade(dir, "class sum late --out grades --add --no-sandbox");
  expect(scoresIn(dir)).toEqual({ ...before, dee: before.right });
});

test.for(["671f663", "654eecf"])("`grade publish` leaves a folder of %s alone", async (release) => {
  const dir = copyOf(release);
  const { exitCode, stderr } = await grade(dir, "publish grades");
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("Run `grade class` once more")]);
  expect(read(dir, "grades/grades.csv")).toBe(
    read(root, "test/releases", release, "grades/grades.csv"),
  );
});
