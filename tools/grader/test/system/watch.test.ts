// `grade check` while it runs.
import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folder, right, shout, start, write } from "../helpers.ts";

function running(cwd, args) {
  const child = start("grade", args, { cwd, all: true, env: { XDG_CACHE_HOME: join(cwd, ".c") } });
  onTestFinished(() => child.kill());
  let output = "";
  child.all.on("data", (chunk) => {
    output += chunk;
  });
  const until = (pattern) => expect.poll(() => output, { timeout: 30_000 }).toMatch(pattern);
  return { child, until, seen: () => output };
}

test("a group is printed while the next one runs", async () => {
  const groups = [
    { name: "basic", points: 10, cases: "cases" },
    { name: "slow", points: 1, command: "sleep 20" },
  ];
  const cwd = folder({ ...shout({ groups }), "s/main.sh": right });
  const { child, until, seen } = running(cwd, ["check", "hw", "s"]);
  await until(/basic +10\/10/);
  expect(seen()).not.toContain("slow");
  child.kill();
  await child;
});

test.each(["s", "s/main.sh"])("--watch on %s checks after each save", async (path) => {
  const cwd = folder({ ...shout(), "s/main.sh": "cat" });
  const { child, until } = running(cwd, ["check", "hw", path, "--watch"]);
  await until(/Score:? 0\/10.*Waiting for a save/s);
  // As editors save.
  write(cwd, { saved: right });
  renameSync(join(cwd, "saved"), join(cwd, "s/main.sh"));
  await until(/Score:? 10\/10\s+Waiting for a save/);
  write(cwd, { "s/main.sh": "echo ONE" });
  await until(/Score:? 5\/10\s+Waiting for a save/);
  child.kill("SIGINT");
  expect((await child).stderr).not.toContain("    at ");
});
