import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runInProcess } from "../../../test/game-in-process.ts";
import { folder, read } from "../../../test/support.ts";

/** Runs a command that writes case folders, and returns the files of each. */
async function casesFrom(args, { stdin = "", ...files } = {}) {
  const cwd = folder(files);
  const { exitCode } = await runInProcess("animal", [...args, "--out", "out"], {
    cwd,
    input: stdin,
  });
  expect(exitCode).toBe(0);
  return readdirSync(join(cwd, "out")).map((name) => {
    const dir = join(cwd, "out", name);
    return Object.fromEntries(readdirSync(dir).map((file) => [file, read(dir, file)]));
  });
}

const generate = (seed) => casesFrom(["generate", "--seed", seed, "--count", "20"]);
const sizeOf = (game) => Object.values(game).join("").length;

/** `animal` warns of an answer that does not fit, and of a game that is not saved. */
async function expectLegal({ stdin, ...files }) {
  const { stdout, stderr, exitCode } = await runInProcess("animal", [], {
    cwd: folder(files),
    input: stdin,
  });
  expect([stderr, exitCode]).toEqual(["", 0]);
  expect(stdout.match(/^(?!GREAT|Saved).+/gm)).toHaveLength(stdin.split("\n").length - 1);
}

test("a seed always gives the same games, and another seed gives others", async () => {
  const hash = async (seed) =>
    createHash("sha256")
      .update(JSON.stringify(await generate(seed)))
      .digest("hex")
      .slice(0, 16);
  expect(await hash("1")).toMatchInlineSnapshot(`"6d0ccfadc05d13e3"`);
  expect(await hash("2")).not.toBe(await hash("1"));
});

test("the games are legal, come smallest first, and reach the extremes", async () => {
  const games = await generate("extremes");
  for (const game of games) await expectLegal(game);
  expect(games.map(sizeOf)).toEqual(games.map(sizeOf).sort((a, b) => a - b));
  const files = games.map(({ animalData = "" }) => animalData).join("");
  for (const pattern of [/^ {35}T:/m, /T: .{130}/, /T: .*N:/, /T: .*T:/, /"/]) {
    expect(files).toMatch(pattern);
  }
  expect(files).not.toMatch(/T: .{151}/);
});

test("smaller offers at most 30 legal games, each smaller, the smallest first", async () => {
  const game = (await generate("1")).findLast(({ stdin }) => stdin.split("save\n").length === 4);
  const cuts = await casesFrom(["smaller"], game);
  expect(cuts.length).toBeGreaterThan(15);
  expect(cuts.length).toBeLessThanOrEqual(30);
  expect(cuts.map(sizeOf)).toEqual(cuts.map(sizeOf).sort((a, b) => a - b));
  expect(sizeOf(cuts.at(-1))).toBeLessThan(sizeOf(game));
  for (const cut of cuts) await expectLegal(cut);
});

const leaf = (thing, margin) => `${margin}T: Is it ${thing}?\n${margin} N:\n${margin} N:\n`;
const barks = `T: Does it bark?\n${leaf("a dog", " ")}${leaf("a hen", " ")}N:\nN:\n`;
const stdin = "animal\nno\nno\na cat\nDoes it purr?\nanimal\nno\nyes\nyes\nsave\nquit\n";

test("the answers to a question go with its subtree or its round", async () => {
  const cuts = await casesFrom(["smaller"], { animalData: barks, stdin });
  expect(cuts).toContainEqual({
    animalData: `${leaf("a hen", "")}N:\nN:\n`,
    stdin: "animal\nno\na cat\nDoes it purr?\nanimal\nyes\nyes\nsave\nquit\n",
  });
  expect(cuts).toContainEqual({ animalData: barks, stdin: "animal\nno\nyes\nsave\nquit\n" });
});

test("explain draws the tree that each round meets, with its answers", async () => {
  const cwd = folder({ animalData: barks });
  const { stdout } = await runInProcess("animal", ["explain"], { cwd, input: stdin });
  expect(stdout).toBe(`Round 1, animal: the guess is wrong, so "Does it purr?" takes its place.
└─ Does it bark?  ◀ no
   ├─ yes: Is it a dog?
   └─ no: Is it a hen?  ◀ no
Round 2, animal: the guess is right.
└─ Does it bark?  ◀ no
   ├─ yes: Is it a dog?
   └─ no: Does it purr?  ◀ yes
      ├─ yes: Is it a cat?  ◀ yes
      └─ no: Is it a hen?
`);
  expect(read(cwd, "animalData")).toBe(barks);
});
