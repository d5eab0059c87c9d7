// What the manual and the README show is what a reader gets.
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { referencePages } from "../../scripts/lib/reference-pages.ts";
import { freshClone } from "../fresh-clone.ts";
import { textsOf } from "../markdown.ts";
import { folder, need, read, root } from "../support.ts";

test("the generated pages are current; if not, run `pnpm reference`", async () => {
  for (const [name, text] of Object.entries(await referencePages()))
    expect(read(root, name)).toBe(text);
});

test("the start page runs as it stands, in a fresh clone", {
  timeout: 900_000,
}, async (context) => {
  need(context, "git", "npm", "bwrap", "python3");
  const home = folder();
  const options = await freshClone(home);
  const typed = textsOf("docs/start.md", "sh").join("");
  const script = `trap 'echo "Failed: $BASH_COMMAND"' ERR\n${typed}command -v grade`;
  const { all } = await execa("bash", ["-c", script], options);

  expect(all.match(/^Failed: .*/gm), all).toEqual(["Failed: grade check hw1 class/wrong"]);
  expect(all).toContain(join(home, "prefix/bin/grade"));
  for (const shown of textsOf("docs/start.md", "")) expect(all).toContain(shown);
  expect(read(home, "grades/grades.csv")).toMatch(/^right,10,10.*\nwrong,8,10/ms);
  expect(read(home, "grades/feedback/wrong.html")).not.toContain("beyond the cases");
});

test("the demo prints the feedback that the README shows", async (context) => {
  need(context, "python3");
  const { stdout } = await execa("tsx", ["scripts/demo.ts"], { cwd: root, preferLocal: true });
  expect(stdout).toContain(textsOf("README.md", "")[0]);
  expect(stdout).toContain("merge([1], [1]) returned [1]");
  expect(stdout).not.toContain("may be wrong");
});
