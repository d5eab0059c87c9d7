import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { courseData } from "../../../test/support.ts";
import { parseTree, serializeTree } from "../src/index.ts";

test("every saved game of the course reads, and writes back the same", (context) => {
  const folder = courseData(context, "animals");
  expect(readdirSync(folder)).toContain("mergedDataC");
  for (const name of readdirSync(folder)) {
    const text = readFileSync(join(folder, name), "utf8");
    const { tree, indent } = parseTree(text);
    expect(serializeTree(tree, indent), name).toBe(`${text.replace(/ +$/gm, "").trimEnd()}\n`);
  }
});
