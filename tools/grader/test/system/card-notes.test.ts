// The card game's notes. Its audit has the examples of a std::set, a sorted array and a crash.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fixture, folder, graded, need, read, write } from "../helpers.ts";

/** The note's check, for the correct example with one replacement in one file. */
async function note(context, group, [file, from, to]) {
  need(context, "g++", "make", "readelf", "gcov");
  const cwd = folder();
  cpSync(fixture("card-game/examples/correct"), join(cwd, "s"), { recursive: true });
  write(cwd, { [`s/${file}`]: read(cwd, "s", file).replace(from, to) });
  return (await graded(cwd, ["check", "card-game", "s", "--group", group])).checks[0];
}

test.for([
  ['no target "test"', ["Makefile", /\btests?(?=:| clean)/g, "other"]],
  ['asks for "test"; the tests themselves pass', ["Makefile", /^test:.*\n.*\n|^\.PHONY.*/gm, ""]],
  ["the tests do not build", ["tests.cpp", "fill(tree);", "fill(bush);"]],
  ["the tests fail", ["tests.cpp", "failures = 0", "failures = 1"]],
  [
    "crash with a segmentation fault",
    ["tests.cpp", "  CardTree tree;\n  check", "*(volatile int*)0 = 1; CardTree tree; check"],
  ],
])("unit tests: %s", async ([message, edit], context) => {
  expect((await note(context, "unit tests", edit)).message).toContain(message);
});

test("the note names what the tests never call", async (context) => {
  const edit = ["tests.cpp", /.*tree\.predecessor.*/g, ""];
  const { message } = await note(context, "what the tests call", edit);
  expect(message).toContain("CardTree::predecessor() (cards.cpp:");
  expect(message).not.toContain("successor");
});

test("a lookup table is no container of cards", async (context) => {
  const table = "#include <map>\nstd::map<char, int> suits{{'c', 0}};\nbool readHand";
  expect((await note(context, "own tree", ["utility.cpp", "bool readHand", table])).status).toBe(
    "passed",
  );
});
