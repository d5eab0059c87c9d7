import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withRelease } from "../scripts/lib/changelog.ts";

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

test("a release goes above the others, with its upgrade steps apart", () => {
  const summaries = ["It costs $1.\n\nTo upgrade, pay\nonce.", "It is quicker."];
  expect(withRelease("# Changelog\n\n## 1.0.0\n", "1.1.0", summaries)).toBe(
    "# Changelog\n\n## 1.1.0\n\n### What you get\n\n- It costs $1.\n- It is quicker.\n\n### How to upgrade\n\n- To upgrade, pay\n  once.\n\n## 1.0.0\n",
  );
});

test("the changelog starts with the version that the grader and the root package have", () => {
  const [, latest] = /^## (.*)/m.exec(read("CHANGELOG.md"));
  for (const path of ["package.json", "tools/grader/package.json"])
    expect(JSON.parse(read(path)).version).toBe(latest);
});
