// A student can begin each bundled assignment with the commands on its page.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { textsOf } from "../markdown.ts";
import { folder, need, root, start } from "../support.ts";

test.for([
  ["card-game", "output"],
  ["animal-game", "play"],
])(
  "the starter of %s builds, has every file, and earns nothing",
  async ([name, group], context) => {
    need(context, "g++", "make");
    const cwd = folder();
    symlinkSync(join(root, "fixtures"), join(cwd, "fixtures"));
    const [copy, build, check] = textsOf(`fixtures/${name}/README.md`, "sh")[0].split("\n");
    await execa("sh", ["-c", `${copy} && ${build}`], { cwd });

    const args = check.split(" grade ")[1].split(" ");
    const { stdout } = await start("grade", [...args, "--group", group, "--json"], { cwd });
    const [result] = JSON.parse(stdout).results;
    expect(result.score).toBe(0);
    const statuses = new Set(result.checks.map(({ status }) => status));
    expect([...statuses]).toEqual(["wrong-output"]);
    // Every line is the course's own, so none is a place to look for the student's mistake.
    expect(result.checks.flatMap(({ suspects }) => suspects ?? [])).toEqual([]);
  },
);
