import { existsSync, lstatSync, readdirSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runInProcess } from "../../../test/game-in-process.ts";
import { folder, read } from "../../../test/support.ts";

const lines = (answers) => `${answers.split("|").join("\n")}\n`;
const play = (cwd, answers, args = []) =>
  runInProcess("animal", args, { cwd, input: lines(answers) });
const knows = (thing) => `T: Is it ${thing}?\n N:\n N:\nN:\nN:\n`;

test("takes any case and a unique prefix, and asks again after anything else", async () => {
  const cwd = folder({ zoo: knows("a cat") });
  const { stdout, stderr, exitCode } = await play(cwd, "\uFEFFANI\r|maybe||Y|q", ["--data", "zoo"]);
  expect(stdout.match(/Is it a cat\?/g)).toHaveLength(3);
  expect(stdout).toContain("GREAT! LET'S PLAY AGAIN\n");
  expect([stderr.trimEnd().split("\n").length, exitCode]).toEqual([2, 0]);
});

test.each([
  ["animal|a cow|quit", 0, "without saving"],
  ["animal|a cow", 1, 'ended before "quit"'],
])("%s writes nothing and says so", async (answers, status, message) => {
  const cwd = folder();
  const { stderr, exitCode } = await play(cwd, answers);
  expect([exitCode, readdirSync(cwd)]).toEqual([status, []]);
  expect(stderr).toContain(message);
});

test.each([
  ["T: Is it a cat?\n N:\noops\n", "animalData:3: "],
  [Buffer.from(knows("a café"), "latin1"), "animalData:1: this line is not UTF-8"],
])("a damaged file is named and left alone", async (animalData, message) => {
  const cwd = folder({ animalData });
  const { stderr, exitCode } = await play(cwd, "save|quit");
  expect([exitCode, read(cwd, "animalData")]).toEqual([1, animalData.toString()]);
  expect(stderr).toContain(message);
});

test("refuses a file over 64 MiB", async () => {
  const cwd = folder({ animalData: "" });
  truncateSync(join(cwd, "animalData"), 64 * 1024 * 1024 + 1);
  expect((await play(cwd, "quit")).stderr).toContain("larger than the limit of 64 MiB");
});

test("a save that cannot be made is reported", async () => {
  const { stderr, exitCode } = await play(folder(), "save|quit", ["--data", "none/zoo"]);
  expect([stderr, exitCode]).toEqual(["none/zoo: not saved: no such file or directory\n", 1]);
});

test("saves through a link", async () => {
  const cwd = folder({ real: "" });
  symlinkSync("real", join(cwd, "animalData"));
  await play(cwd, "animal|a cow|save|quit");
  expect(lstatSync(join(cwd, "animalData")).isSymbolicLink()).toBe(true);
  expect([read(cwd, "real"), existsSync(join(cwd, "real.lock"))]).toEqual([knows("a cow"), false]);
});

test("a file's escape codes do not reach the terminal", async () => {
  const { stdout } = await play(folder({ animalData: knows("\x1b[2J") }), "animal|yes|quit");
  expect(stdout).toContain("Is it \\x1b[2J?");
});

test("show draws the branches, chains of guesses too, and counts each thing once", async () => {
  const cat = "T: Is it a cat?\n  N:\n  N:";
  const chain = "T: Is it a cow?\n  N:\n  T: Is it a cat?\n   N:\n   N:";
  const cwd = folder({ animalData: `T: Moo?\n ${chain}\n ${cat}\nN:\nT: Is it salt?\n N:\n N:\n` });
  expect((await runInProcess("animal", ["show"], { cwd })).stdout).toBe(`animal
└─ Moo?
   ├─ yes: Is it a cow?
   │  └─ no: Is it a cat?
   └─ no: Is it a cat?
vegetable: nothing yet
mineral
└─ Is it salt?

It knows 3 things (2 animal, 0 vegetable, 1 mineral) and 1 question.
`);
  expect((await runInProcess("animal", ["show", "none"], { cwd })).exitCode).toBe(1);
});
