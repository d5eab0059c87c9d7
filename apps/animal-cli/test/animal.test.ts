import { once } from "node:events";
import { existsSync, lstatSync, readdirSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { bin, courseData, folder, need, read, start } from "../../../test/support.ts";

const lines = (answers) => `${answers.split("|").join("\n")}\n`;
const play = (cwd, answers, args = []) => start("animal", args, { cwd, input: lines(answers) });
const knows = (thing) => `T: Is it ${thing}?\n N:\n N:\nN:\nN:\n`;

/** A game that has loaded its file and waits at the menu. */
async function waiting(cwd) {
  const game = start("animal", [], { cwd });
  await once(game.stdout, "data");
  return { game };
}

test("replays the course's own game, keeping the file's indent", async (context) => {
  const course = courseData(context, "animals");
  const cwd = folder({ animalData: read(course, "animalData") });
  await play(cwd, 'animal|yes|yes|no|a cow|Does it say "moo"?|save|quit');
  expect(read(cwd, "animalData")).toBe(`${read(course, "savedGameRun")}\n`);
});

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

test("a person who quits is offered a save", async (context) => {
  need(context, "script");
  const cwd = folder();
  const command = `'${process.execPath}' '${bin("animal")}'`;
  const game = execa("script", ["-qec", command, "/dev/null"], { cwd });
  await once(game.stdout, "data");
  game.stdin.write(lines("a|a cow|q|y"));
  expect((await game).stdout).toContain("Save what I have learnt?");
  expect(read(cwd, "animalData")).toBe(knows("a cow"));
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

test("a write that fails half way leaves the old file", async () => {
  const cwd = folder({ animalData: knows("a cat") });
  const input = lines(`animal|no|a cow|${"Moo? ".repeat(1000)}|save|quit`);
  const limited = ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath];
  const result = await execa("sh", [...limited, bin("animal")], { cwd, input, reject: false });
  expect([result.failed, readdirSync(cwd)]).toEqual([true, ["animalData"]]);
  expect(read(cwd, "animalData")).toBe(knows("a cat"));
});

test("a save that cannot be made is reported", async () => {
  const { stderr, exitCode } = await play(folder(), "save|quit", ["--data", "none/zoo"]);
  expect([stderr, exitCode]).toEqual(["none/zoo: not saved: no such file or directory\n", 1]);
});

test("Ctrl-C leaves the file as it was", async () => {
  const cwd = folder({ animalData: knows("a cat") });
  const { game } = await waiting(cwd);
  game.stdin.write(lines("animal|no|a cow"));
  game.kill("SIGINT");
  expect([(await game).signal, read(cwd, "animalData")]).toEqual(["SIGINT", knows("a cat")]);
});

test("players who save at the same moment all keep their learning", async () => {
  const cwd = folder();
  const things = ["a cow", "a cat", "an owl"];
  const games = await Promise.all(things.map(() => waiting(cwd)));
  for (const [i, { game }] of games.entries()) game.stdin.end(lines(`a|${things[i]}|s|s|q`));
  const results = await Promise.all(games.map(({ game }) => game));

  const saved = readdirSync(cwd).map((name) => read(cwd, name));
  expect(saved.sort()).toEqual(things.map(knows).sort());
  expect(results.filter(({ stderr }) => /kept in animalData\.\d/.test(stderr))).toHaveLength(2);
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
  expect((await start("animal", ["show"], { cwd })).stdout).toBe(`animal
└─ Moo?
   ├─ yes: Is it a cow?
   │  └─ no: Is it a cat?
   └─ no: Is it a cat?
vegetable: nothing yet
mineral
└─ Is it salt?

It knows 3 things (2 animal, 0 vegetable, 1 mineral) and 1 question.
`);
  expect((await start("animal", ["show", "none"], { cwd })).exitCode).toBe(1);
});
