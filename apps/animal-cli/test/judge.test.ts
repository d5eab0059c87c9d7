import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runInProcess } from "../../../test/game-in-process.ts";
import { folder, read, root } from "../../../test/support.ts";

const cases = join(root, "fixtures/animal-game/cases");
const stored = (file) => read(cases, "save-twice", file);
const [transcript, saved] = [stored("expected/stdout"), stored("expected/animalData")];

/** "right", or the message for the student. */
async function judge(verb, golden, input) {
  const cwd = folder({ animalData: stored("animalData"), answers: stored("stdin"), golden });
  const { exitCode } = await runInProcess("animal", [verb, "answers", "golden", "."], {
    cwd,
    input,
  });
  const message = join(cwd, "teammessage.txt");
  expect(exitCode).toBe(existsSync(message) ? 43 : 42);
  return exitCode === 42 ? "right" : read(message);
}

const [sweet, onion, burn] = ["Does it taste sweet?", "Is it an onion?", "Does it burn?"];
const [chilli, frog, great] = ["Is it a chilli?", "Is it a frog?", "GREAT! LET'S PLAY AGAIN"];
const [lesson, rest] = [
  [sweet, onion],
  [sweet, burn, chilli, great, frog, great],
];

test.each([
  ["no prompts and no newlines", [...lesson, ...rest].join("")],
  ["another letter case", transcript.toUpperCase()],
  [
    "quotes of the lesson",
    [...lesson, `Not "${onion}"?`, chilli, burn, onion, frog, ...rest].join("\n"),
  ],
])("a dialogue with %s is right", async (_, output) => {
  expect(await judge("judge-play", transcript, output)).toBe("right");
});

test.each([
  [
    [],
    `In round 1 (vegetable), at its start, the question "${sweet}" was expected, but your program did not print it`,
  ],
  [[onion, sweet, ...rest], `next printed "${onion}"`],
  [
    [sweet, "Is it a beet?"],
    `after "no" to "${sweet}", the guess "${onion}" was expected, but your program next printed "Is it a beet?"`,
  ],
  [[sweet, sweet, onion, ...rest], `next printed "${sweet}"`],
  [[...lesson, great, ...rest], "In round 3 (vegetable), at its start"],
  [[...lesson, sweet, burn, chilli, frog, great], `the line "${great}" was expected`],
  [[...lesson, sweet, burn, chilli, chilli, great, frog, great], `next printed "${chilli}"`],
  [[...lesson, ...rest, great], "Round 4 is the last and was over"],
  [["Does it taste sw [y/n]", onion], 'printed "Does it taste sw [y/n]"'],
  [[saved, ...lesson, ...rest], "In round 1"],
])("wrong dialogue %# is explained", async (lines, message) => {
  expect(await judge("judge-play", transcript, lines.join("\n"))).toContain(message);
});

test.each([
  [`${burn} (yes/no)\n`, ""],
  [burn, "Does it burn"],
  [`${great}\n`, ""],
])("a golden in which %j became %j no longer accepts animal", async (from, to) => {
  expect(await judge("judge-play", transcript.replace(from, to), transcript)).not.toBe("right");
});

// The judge leaves prompts free, so `grade verify` does not see a change in them.
test.each(readdirSync(cases))("animal prints the golden of %s byte for byte", async (name) => {
  const files = readdirSync(join(cases, name));
  const cwd = folder(
    files.includes("animalData") ? { animalData: read(cases, name, "animalData") } : {},
  );
  const input = read(cases, name, files.includes("stdin") ? "stdin" : "gameRun");
  expect((await runInProcess("animal", [], { cwd, input })).stdout).toBe(
    read(cases, name, "expected/stdout"),
  );
});

const swapped = saved
  .replace(/chilli|onion/g, "*")
  .replace("a *", "an onion")
  .replace("an *", "a chilli");

test.each([
  [saved, "right"],
  [swapped, `In the vegetable tree, the branches of "${burn}" are swapped`],
  [
    saved.replace(/ T: Does it burn.*(\n {2}.*)+/, " N:"),
    `the "no" branch of "${sweet}" is lost: it should hold 3 nodes`,
  ],
  [
    saved.replace(/ T: Does it burn.*(\n {2}.*)+/, ` T: ${onion}`),
    `has lost the question "${burn}"`,
  ],
  [
    saved.replace(" T: Is it a beet", "T: Is it a beet"),
    "should be indented by 1 space, not 0. Line 5 should be",
  ],
  [saved.replace("taste sweet?", "taste"), "the root has only 13 of the 20 characters"],
  [saved.replace(/N:\n$/, ""), "In the mineral tree, the root is missing"],
  [saved.replaceAll("\n", "\r\n"), "ends with \\r\\n"],
  [saved.trimEnd(), "should end with a newline"],
  [saved + saved, "has 15 more lines"],
  [stored("animalData"), "the same as before the game"],
  ["", "is empty"],
])("saved file %# is judged and explained", async (output, message) => {
  expect(await judge("judge-save", saved, output)).toContain(message);
});
