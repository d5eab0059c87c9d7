import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { XMLParser } from "fast-xml-parser";
import { expect, test } from "vitest";
import { fixture, folder, grade, graded, read, shout, write } from "../helpers.ts";

test("bare `grade` verifies both bundled assignments", async () => {
  const { report, exitCode } = await graded(folder(), []);
  expect(exitCode).toBe(0);
  const scores = report.results.map(({ assignment, submission, score }) => [
    assignment,
    submission,
    score,
  ]);
  expect(scores).toEqual([
    ["animal-game", "reference", 9],
    ["animal-game", "examples/correct", 9],
    ["card-game", "reference", 61],
    ["card-game", "examples/correct", 61],
  ]);
});

test("one changed character in a golden is named, with exit 1, and --update fixes it", async () => {
  const cwd = folder();
  cpSync(fixture("animal-game"), join(cwd, "hw"), { recursive: true });
  const golden = "hw/cases/game-run/animalData1";
  const original = read(cwd, golden);
  write(cwd, { [golden]: original.replace("moo?", "moo? ") });

  const { stdout, exitCode } = await grade(cwd, ["verify", "hw", "--junit", "out.xml"]);
  expect(exitCode).toBe(1);
  expect(stdout).toContain("the root is right, but its line lacks a space at the end");
  expect(stdout).toContain('Line 1 should be "T: Does it moo? ", but is "T: Does it moo?".');
  expect(stdout).toMatch(/- 1 │ T: Does it moo\?·\n +\+ 1 │ T: Does it moo\?\n/);
  const xml = new XMLParser({ ignoreAttributes: false }).parse(read(cwd, "out.xml"));
  expect(xml.testsuites).toMatchObject({ "@_tests": "10", "@_failures": "1" });

  const update = await grade(cwd, ["verify", "hw", "--update"]);
  expect(update.stdout.match(/^(Re)?wrote .*/gim)).toEqual([`Rewrote ${golden}`]);
  expect([update.exitCode, read(cwd, golden)]).toEqual([0, original]);
});

test("one changed word gives one short diff, and after --update the correct example is behind", async () => {
  const cwd = folder();
  cpSync(fixture("card-game"), join(cwd, "hw"), { recursive: true });
  const reference = "reference: sh {assignment}/changed.sh";
  write(cwd, {
    "hw/assignment.yaml": read(cwd, "hw/assignment.yaml").replace("reference: game", reference),
    "hw/changed.sh": 'game "$@" | sed s/picked/chose/',
  });

  const before = await grade(cwd, ["verify", "hw"]);
  expect(before.exitCode).toBe(1);
  expect(before.stdout.match(/- expected/g)).toHaveLength(1);
  expect(before.stdout).toMatch(/- 1 │ Alice picked .*\n +\+ 1 │ Alice chose /);
  expect(before.stdout.split("\n").length).toBeLessThan(25);
  expect(before.stdout).toContain("--update");
  expect(before.stdout).not.toContain("What to try");

  const after = await grade(cwd, ["verify", "hw", "--update"]);
  expect(read(cwd, "hw/cases/visible/sample/expected/stdout")).toContain("Alice chose");
  expect(after.exitCode).toBe(1);
  expect(after.stdout).toContain("Make the same change in the examples/correct folder of hw.");
  expect(after.stdout).not.toContain("--update");
});

test("a correct example that a checker rejects gets one verdict, and no diff of its own prompts", async () => {
  const cwd = folder();
  cpSync(fixture("animal-game"), join(cwd, "hw"), { recursive: true });
  const source = "hw/examples/correct/Guess.cpp";
  write(cwd, { [source]: read(cwd, source).replace("GREAT", "SUPER") });

  const { stdout, exitCode } = await grade(cwd, ["verify", "hw", "--group", "play"]);
  expect(exitCode).toBe(1);
  expect(stdout.match(/^✗ play/gm)).toHaveLength(1);
  expect(stdout).toContain("The output also differs in 4 other checks");
  expect(stdout).not.toContain("- expected");
});

test("a correct example that this machine cannot build is named, and fails nothing", async () => {
  const submission = { needs: ["no-such-compiler"], run: "sh main.sh" };
  const cwd = folder({ ...shout({ submission }), "hw/examples/correct/main.sh": "" });
  const { stderr, exitCode } = await grade(cwd, ["verify", "hw"]);
  expect(stderr).toContain("examples/correct was not checked, because hw needs no-such-compiler");
  expect(exitCode).toBe(0);
});

test("verify compares bytes, whatever the group asks of students", async () => {
  const cwd = folder({ ...shout({ compare: "loose" }), "hw/cases/one/expected/stdout": "ONE" });
  expect((await graded(cwd, ["verify", "hw"])).checks[0].status).toBe("wrong-output");
});

test("a case with no golden is an error until --update writes its output and files", async () => {
  const cwd = folder(shout({ reference: "tee copy" }, ["one"]));
  rmSync(join(cwd, "hw/cases/one/expected"), { recursive: true });
  const { stderr, exitCode } = await grade(cwd, ["verify", "hw"]);
  expect(exitCode).toBe(2);
  expect(stderr).toContain("hw/cases/one/expected/stdout: no such golden");

  expect((await grade(cwd, ["verify", "hw", "--update"])).exitCode).toBe(0);
  const goldens = ["stdout", "copy"].map((name) => read(cwd, "hw/cases/one/expected", name));
  expect(goldens).toEqual(["one\n", "one\n"]);
});

test("--update keeps the goldens when the reference fails", async () => {
  const cwd = folder(shout({ reference: "false" }));
  expect((await grade(cwd, ["verify", "hw", "--update"])).exitCode).toBe(1);
  expect(read(cwd, "hw/cases/one/expected/stdout")).toBe("ONE\n");
});

test("warns of CRLF in an input", async () => {
  const cwd = folder({ ...shout(), "hw/cases/one/data.txt": "a\r\n" });
  const { stderr, exitCode } = await grade(cwd, ["verify", "hw"]);
  expect(stderr).toMatch(/^warning: hw\/cases\/one: data.txt has CRLF/);
  expect(exitCode).toBe(0);
});

test("{assignment} is filled in within a word, so any folder name works", async () => {
  const files = { ...shout({ reference: "sh {assignment}/ref.sh" }), "hw/ref.sh": "tr a-z A-Z" };
  const name = "O'Neil $& {seed} hw";
  const moved = Object.entries(files).map(([path, text]) => [name + path.slice(2), text]);
  expect((await grade(folder(Object.fromEntries(moved)), ["verify", name])).exitCode).toBe(0);
});
