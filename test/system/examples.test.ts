// Each assignment in examples/ runs as its README shows, and its class gets the scores that it describes.
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, lacks, need, needSandbox, read, root, start } from "../support.ts";

const examples = {
  "c-memory": {
    tools: ["gcc", "valgrind"],
    scores: { "never-frees": 6, "one-past-the-end": 6, right: 10 },
    feedback: { "never-frees": "reverse.c:14", "one-past-the-end": "reverse.c:8" },
  },
  notebook: {
    libraries: ["IPython", "numpy"],
    scores: { "cell-raises": 6, right: 9, "wrong-axis": 3 },
    feedback: { "cell-raises": "maximum" },
  },
  output: { scores: { "no-highest-fee": 8, "one-rate": 8, "own-words": 10 } },
  "unit-tests": {
    scores: {
      "drops-the-rest": 2.5,
      "drops-ties": 10,
      "drops-ties-too": 10,
      recursive: 10,
      sorts: 10,
      unfinished: 0,
      "uses-heapq": 10,
    },
    printed: "merge([1], [1])",
  },
};

test("every example is tried below", () => {
  const names = readdirSync(join(root, "examples")).filter((name) =>
    existsSync(join(root, "examples", name, "assignment.yaml")),
  );
  expect(names).toEqual(Object.keys(examples));
});

test.for(Object.keys(examples))("examples/%s", async (name, context) => {
  const { tools = [], libraries = [], scores, feedback = {}, printed = "" } = examples[name];
  needSandbox(context);
  need(context, "/usr/bin/python3", ...tools);
  for (const library of libraries)
    if (!existsSync(`/usr/lib/python3/dist-packages/${library}`)) lacks(context, library);
  const cwd = folder();
  cpSync(join(root, "examples"), join(cwd, "examples"), { recursive: true });

  let output = "";
  for (const line of read(cwd, "examples", name, "README.md").match(/(?<=^grade ).*/gm)) {
    const env = { XDG_CACHE_HOME: join(cwd, "cache") };
    const { all, exitCode } = await start("grade", line.split(" "), { cwd, env, all: true });
    expect(exitCode, all).toBe(0);
    output += all;
  }
  expect(output).toContain("passed with the solution\n");
  expect(output).toContain(printed);
  expect(output).not.toContain("warning:");

  const out = join(cwd, "grades", name);
  const { results } = JSON.parse(read(out, "report.json"));
  const graded = results.map(({ submission, score }) => [submission, score]);
  expect(Object.fromEntries(graded)).toEqual(scores);
  for (const [student, text] of Object.entries(feedback))
    expect(read(out, "feedback", `${student}.html`)).toContain(text);
});
