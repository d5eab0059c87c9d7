import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, grade, need, read, shout } from "../helpers.ts";

const onActions = (cwd, args) =>
  grade(cwd, args, {
    GITHUB_ACTIONS: "true",
    GITHUB_WORKSPACE: cwd,
    GITHUB_STEP_SUMMARY: join(cwd, "summary.md"),
  });

/** The lines that GitHub's runner would act on. */
const commands = (text) => text.split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line));

test("a mismatch is annotated on the golden's line, and summed up", async () => {
  const files = { "hw/cases/one/stdin": "a\n100%\n", "hw/cases/one/expected/stdout": "A\nB\n" };
  const cwd = folder({ ...shout(), ...files });
  const [annotation, other] = commands((await onActions(cwd, ["verify", "hw"])).stdout);
  expect(annotation).toMatch(
    /^::error file=hw\/cases\/one\/expected\/stdout,line=2,title=hw%3A basic\/one::.*100%25"%0A/,
  );
  expect(other).toBeUndefined();
  expect(read(cwd, "summary.md")).toContain("| ❌ | hw | reference | 5/10 |");
});

test.for([
  ["a compiler's error", "int main() {\n  return x;\n}\n"],
  ["a crash", "int main() {\n  return *(volatile int*)0;\n}\n"],
])("%s is annotated on the student's line", async ([, code], context) => {
  need(context, "g++", "valgrind");
  const cwd = folder({
    ...shout({ submission: { build: "g++ a.cpp", run: "./a.out" } }),
    "s/a.cpp": code,
  });
  expect(commands((await onActions(cwd, ["check", "hw", "s"])).stdout)[0]).toMatch(
    /^::error file=s\/a\.cpp,line=2,/,
  );
});

test.for([[], ["--json"]])("a student's output is never a workflow command %j", async (flags) => {
  const script =
    "printf '::add-mask::x\\n \\r::stop-commands::y\\nz ##[group]z\\n```\\n' | tee /dev/stderr";
  const cwd = folder({ ...shout({}, ["one"]), "s/main.sh": script });
  const { stdout, stderr } = await onActions(cwd, ["check", "hw", "s", ...flags]);
  expect(commands(stdout + stderr)).toEqual([expect.stringMatching(/^::error file=hw(?!.*##\[)/)]);
  expect(read(cwd, "summary.md").match(/^`{4}/gm)).toHaveLength(2);
  if (flags.length > 0)
    expect(JSON.parse(stdout).results[0].checks[0].evidence.actual).toContain("##[group]");
});
