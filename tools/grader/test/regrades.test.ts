// What a regrade says has changed, and what it leaves in place.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, read, write } from "./helpers.ts";
import { grade, graded, right, shout, wrong } from "./shout-in-process.ts";

const args = ["class", "hw", "in", "--out", "out"];
const basic = { name: "basic", points: 10, cases: "cases" };

test("before any marking, a regrade lists the automatic scores, and a quiet run leaves that list", async () => {
  const groups = [basic, { name: "design", points: 5, manual: true }];
  const cwd = folder({ ...shout({ groups }), "in/ann/main.js": wrong });
  await grade(cwd, args);
  write(cwd, { "in/ann/main.js": right });
  expect((await grade(cwd, args)).stdout).toContain("ann: 0 → 10 (before marks; a new submission");
  const changes = read(cwd, "out/changes.csv");
  expect(changes).toContain("ann,0,10");
  for (const again of [args, ["publish", "out"]]) {
    expect((await grade(cwd, again)).stdout).toContain("0 scores changed");
    expect(read(cwd, "out/changes.csv")).toBe(changes);
  }
});

test("the class page lists every change since the last release", async () => {
  const cwd = folder({ ...shout(), "in/ann/main.js": wrong, "in/bo/main.js": wrong });
  await grade(cwd, [...args, "--release"]);
  for (const name of ["ann", "bo"]) {
    write(cwd, { [`in/${name}/main.js`]: right });
    await grade(cwd, args);
  }
  expect(read(cwd, "out/index.html").match(/Changed since[^<]*/g)).toEqual([
    "Changed since the last release: 2",
  ]);
});

test("similarity stays current after --add and after a regrade, until it is turned off", async () => {
  const code = `let total = ""; for (const c of stdin) { if (c >= "a" && c <= "z") total += String.fromCharCode(c.charCodeAt(0) - 32); else total += c; } while (total.length > 99) total = total.slice(1); return total;`;
  const cwd = folder({
    ...shout(),
    "in/ann/main.js": code,
    "in/bo/main.js": right,
    "late/cy/main.js": code,
  });
  const pairs = async (line) =>
    (await graded(cwd, line)).report.similar?.map(({ submissions }) => submissions);
  expect(await pairs([...args, "--similarity"])).toEqual([]);
  expect(await pairs(["class", "hw", "late", "--out", "out", "--add"])).toEqual([["ann", "cy"]]);
  expect(read(cwd, "out/similarity.html")).toMatch(
    /Identical submissions.*>ann<\/bdi> and .{0,30}>cy</,
  );
  expect(await pairs([...args, "--drop-added"])).toEqual([]);
  expect(await pairs([...args, "--no-similarity"])).toBeUndefined();
  expect(existsSync(join(cwd, "out/similarity.html"))).toBe(false);
});
