import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../../../package.json" with { type: "json" };
import { folder, grade, graded, read, start, write } from "../helpers.ts";

test("a new assignment verifies as it is, and takes inputs that are dropped in", async () => {
  const cwd = folder();
  await grade(cwd, ["new", "hw"]);
  expect((await grade(cwd, ["verify", "hw"])).exitCode).toBe(0);

  rmSync(join(cwd, "hw/cases"), { recursive: true });
  write(cwd, {
    "hw/cases/a.txt": "2\n1 3\n",
    "hw/cases/b": "1\n5\n",
    "hw/cases/c.in": "1\n7\n",
    "hw/cases/c.out": "7\n",
  });
  expect((await grade(cwd, ["verify", "hw"])).stderr).toContain("--update");
  expect((await grade(cwd, ["verify", "hw", "--update"])).exitCode).toBe(0);
  const goldens = ["a", "b", "c"].map((name) => read(cwd, "hw/cases", name, "expected/stdout"));
  expect(goldens).toEqual(["3\n", "5\n", "7\n"]);

  write(cwd, { "s/main.js": read(cwd, "hw/examples/correct/main.js") });
  expect((await graded(cwd, ["check", "hw", "s"])).score).toBe(10);
});

test.each(["game", "animal", "grade"])("%s --version is the package's", async (name) => {
  expect((await start(name, ["--version"])).stdout).toBe(`${manifest.version}\n`);
});
