import { once } from "node:events";
import { readdirSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { bin, folder, need, read, start } from "../../../../test/support.ts";

const lines = (answers) => `${answers.split("|").join("\n")}\n`;

const knows = (thing) => `T: Is it ${thing}?\n N:\n N:\nN:\nN:\n`;

/** A game that has loaded its file and waits at the menu. */
async function waiting(cwd) {
  const game = start("animal", [], { cwd });
  await once(game.stdout, "data");
  return { game };
}

/** Plays at a terminal. Each step waits until its text has been printed, and then types its keys. */
async function atTerminal(context, cwd, steps) {
  need(context, "script");
  const command = `exec '${process.execPath}' '${bin("animal")}'`;
  const game = execa("script", ["-qec", command, "/dev/null"], { cwd, reject: false });
  await typeInTurn(game, steps);
  return game;
}

async function typeInTurn(game, steps) {
  let printed = "";
  game.stdout.on("data", (bytes) => {
    printed += bytes;
  });
  for (const [awaited, keys] of steps) {
    while (!printed.includes(awaited)) await once(game.stdout, "data");
    game.stdin.write(keys);
  }
}

const teachCow = ["What kind?", lines("a|a cow|a")];
const ctrlC = "\x03";

test("a person who quits is offered a save", async (context) => {
  const cwd = folder();
  const { stdout } = await atTerminal(context, cwd, [["What kind?", lines("a|a cow|q|y")]]);
  expect(stdout).toContain("Save what I have learnt?");
  expect(read(cwd, "animalData")).toBe(knows("a cow"));
});

test("Ctrl-C offers a save, and drops a half-typed answer", async (context) => {
  const cwd = folder();
  const steps = [teachCow, ["Is it a cow?", `n${ctrlC}`], ["Save what", "y\n"]];
  expect((await atTerminal(context, cwd, steps)).exitCode).toBe(130);
  expect(read(cwd, "animalData")).toBe(knows("a cow"));
});

test("a second Ctrl-C leaves without saving, and says so", async (context) => {
  const cwd = folder();
  const steps = [teachCow, ["Is it a cow?", ctrlC], ["Save what", ctrlC]];
  expect((await atTerminal(context, cwd, steps)).stdout).toContain("Stopped without saving");
  expect(readdirSync(cwd)).toEqual([]);
});

test("with piped answers, an interrupt says what is lost", async () => {
  const game = start("animal", [], { cwd: folder() });
  await typeInTurn(game, [teachCow, ["Is it a cow?", ""]]);
  game.kill("SIGINT");
  expect(await game).toMatchObject({
    signal: "SIGINT",
    stderr: "Stopped without saving what was learnt.\n",
  });
});

test("a write that fails half way leaves the old file", async () => {
  const cwd = folder({ animalData: knows("a cat") });
  const input = lines(`animal|no|a cow|${"Moo? ".repeat(1000)}|save|quit`);
  const limited = ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath];
  const result = await execa("sh", [...limited, bin("animal")], { cwd, input, reject: false });
  expect([result.failed, readdirSync(cwd)]).toEqual([true, ["animalData"]]);
  expect(read(cwd, "animalData")).toBe(knows("a cat"));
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
