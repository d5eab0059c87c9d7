// What the manual and the README show is what a reader gets.
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { referencePages } from "../../scripts/lib/reference-pages.ts";
import { userEnv } from "../../scripts/lib/user-env.ts";
import { folder, need, read, root } from "../support.ts";

const blocksOf = (page) => [...read(root, page).matchAll(/^```(\w*)\n(.*?)^```/gms)];

test("the generated pages are current; if not, run `pnpm reference`", async () => {
  for (const [name, text] of Object.entries(await referencePages()))
    expect(read(root, name)).toBe(text);
});

test("the start page runs as it stands, in a fresh clone", {
  timeout: 900_000,
}, async (context) => {
  need(context, "git", "npm", "bwrap", "python3");
  const home = folder();
  const listed = await execa("git", ["ls-files", "-z", "-co", "--exclude-standard"], { cwd: root });
  for (const path of listed.stdout.split("\0").filter((one) => one && existsSync(join(root, one))))
    cpSync(join(root, path), join(home, "goldleaf", path));

  const own = userEnv();
  const env = {
    ...own,
    PATH: `${join(home, "prefix/bin")}:${own.PATH}`,
    npm_config_prefix: join(home, "prefix"),
    XDG_CACHE_HOME: join(home, "cache"),
  };
  const blocks = blocksOf("docs/start.md");
  const typed = blocks.flatMap(([, kind, text]) => (kind === "sh" ? [text] : [])).join("");
  const script = `trap 'echo "Failed: $BASH_COMMAND"' ERR\n${typed}command -v grade`;
  const options = { cwd: join(home, "goldleaf"), env, extendEnv: false, all: true };
  const { all } = await execa("bash", ["-c", script], options);

  expect(all.match(/^Failed: .*/gm), all).toEqual(["Failed: grade check hw1 class/wrong"]);
  expect(all).toContain(join(home, "prefix/bin/grade"));
  for (const [, kind, shown] of blocks) if (kind === "") expect(all).toContain(shown);
  expect(read(home, "grades/grades.csv")).toMatch(/^right,10,10.*\nwrong,8,10/ms);
  expect(read(home, "grades/feedback/wrong.html")).not.toContain("beyond the cases");
});

test("the demo prints the feedback that the README shows", async (context) => {
  need(context, "python3");
  const { stdout } = await execa("tsx", ["scripts/demo.ts"], { cwd: root, preferLocal: true });
  expect(stdout).toContain(blocksOf("README.md")[0][2]);
  expect(stdout).not.toContain("may be wrong");
});
