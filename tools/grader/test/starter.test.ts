import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "./helpers.ts";
import { grade } from "./shout-in-process.ts";

test("an unknown language is refused, with the choices", async () => {
  const cwd = folder();
  const { exitCode, stderr } = await grade(cwd, ["new", "hw", "--language", "cobol"]);
  expect([exitCode, existsSync(join(cwd, "hw"))]).toEqual([2, false]);
  expect(stderr).toContain("c, cpp, java, python, node");
});
