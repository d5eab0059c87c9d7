// The smallest changes to each case, and the words that say what is new about them.
import { expect, test } from "vitest";
import { hintsFrom } from "../src/index.ts";
import { learnShapes } from "../src/shape/learn.ts";
import { leastChanges } from "../src/vary/least-changes.ts";
import { newsFinder } from "../src/vary/what-is-new.ts";

const hints = hintsFrom([]);
const inputOf = (stdin, args = []) => ({ args, files: new Map(), stdin: Buffer.from(stdin) });

test("a list of arguments is cut between two of them", () => {
  const cases = ["3 5 1 4", "4 9 2 6 7"].map((line) => inputOf("", line.split(" ")));
  const made = leastChanges(cases, learnShapes(cases, hints), hints, 100).map(
    ({ input }) => input.args,
  );
  expect(made).toContainEqual(["1", "5"]);
  expect(made.flat().filter((word) => !/^-?\d+$/.test(word))).toEqual([]);
});

test("a broken rule about a command names that command", () => {
  const cases = [
    "add 4\nadd 7\nundo\nadd 2\nundo\nprint\n",
    "add 2\nundo\nadd 9\nadd 1\nadd 6\nundo\nprint\n",
    "add 5\nadd 3\nadd 8\nundo\nprint\n",
    "add 1\nadd 3\nundo\nadd 8\nadd 4\nadd 4\nprint\n",
  ];
  const [shape] = learnShapes(
    cases.map((text) => inputOf(text)),
    hints,
  );
  const found = newsFinder(shape, hints)(inputOf("undo\nadd 4\nprint\n"));
  expect(found.map(({ text }) => text)).toContain('in every case, "add" comes first, but not here');
});
