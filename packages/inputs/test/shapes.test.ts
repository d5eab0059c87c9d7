// What is learned from a few inputs, judged by which other inputs keep to it.
import { expect, test } from "vitest";
import { hintsFrom } from "../src/shape/hints.ts";
import { learnShapes } from "../src/shape/learn.ts";
import { shrink } from "../src/shrink.ts";
import { candidatesFor } from "../src/vary/candidates.ts";

const inputOf = (given) =>
  typeof given === "string"
    ? { args: [], files: new Map(), stdin: Buffer.from(given) }
    : { args: given, files: new Map(), stdin: Buffer.alloc(0) };

const shapesOf = (samples) => learnShapes(samples.map(inputOf), hintsFrom([]));

// The samples, then inputs that keep to their rules, then inputs that do not.
const examples = {
  "a degree, and one more coefficient": [
    ["2\n5 1 3\n", "3\n7 2 8 4\n", "4\n6 9 1 5 2\n"],
    ["1\n5 1\n"],
    ["0\n5\n"],
  ],
  "a count and its list": [
    ["3\n4 9 2\n", "2\n7 1\n", "5\n8 3 6 1 2\n"],
    ["1\n5\n", "4\n1 1 1 1\n"],
    ["0\n\n", "2\n5\n", "1\n-5\n", "1\n50\n", ""],
  ],
  "two counted lists that are sorted": [
    [
      "5\n1 2 5 9 16\n3\n3 5 21\n",
      "2\n1 2\n3\n12 31 45\n",
      "3\n-1 2 5\n4\n1 3 7 9\n",
      "5\n1 2 3 4 5\n2\n-1 0\n",
    ],
    ["1\n4\n2\n0 3\n"],
    ["2\n2 1\n2\n0 3\n", "2\n0 1\n2\n1 0\n"],
  ],
  "a command with a number and a title": [
    [
      "add 5 Dune\nadd 2 The Hobbit\nlist\nquit\n",
      "add 5 Dune\nadd 9 Charlotte's Web\nout 9 ann\nlist\nout 7 bo\nquit\n",
    ],
    ["add 7 Web\nlist\nquit\n"],
    ["add 9\nlist\nquit\n", "add Dune Dune\nlist\nquit\n"],
  ],
  "numbers in a strict order": [
    ["90 70 10\n", "55 41 33\n", "80 60 40\n", "72 35 20\n", "64 50 12\n", "99 28 15\n"],
    ["70 30 11\n"],
    ["50 50 10\n", "20 30 10\n", "70 30\n"],
  ],
  "a maze with one start and one goal": [
    [
      "3 5\n#####\n#S.G#\n#####\n",
      "4 4\n####\n#S.#\n#.G#\n####\n",
      "4 6\n######\n#G#..#\n#...S#\n######\n",
    ],
    ["3 4\n####\n#GS#\n####\n"],
    ["3 4\n####\n#S.#\n####\n", "3 4\n#.##\n#GS#\n####\n", "2 4\n####\n#GS#\n####\n"],
  ],
  "several blocks": [
    ["2\n3\n1 2 9\n2\n5 4\n", "1\n4\n7 7 1 3\n", "3\n1\n6\n2\n8 2\n5\n3 1 4 1 5\n"],
    ["2\n1\n3\n1\n3\n"],
    ["2\n1\n3\n", "1\n2\n3\n"],
  ],
  "a script of commands": [
    [
      "push 5\npush 12\npop\n",
      "push 7\ntop\npush 31\npush 2\npop\ntop\n",
      "push 44\npop\npush 8\ntop\n",
    ],
    ["push 1\npush 1\ntop\n"],
    ["pop\n", "push 1\npop\ntop\n", "push\n", "push 1\npop 3\n", "push 1\nclear\n"],
  ],
  "a menu with a last quit": [
    [
      "add\nmilk\nlist\nquit\n",
      "add\ntea\nadd\nbread\nlist\nquit\n",
      "list\nadd\njam\nquit\n",
      "add\negg\nquit\n",
    ],
    ["list\nlist\nadd\nx\nquit\n"],
    ["add\ntea\n", "add\nquit\n", "quit\nlist\nquit\n"],
  ],
  "lines up to a sentinel": [
    ["4\n17\n0\n", "25\n3\n8\n61\n0\n", "9\n12\n40\n0\n"],
    ["5\n5\n0\n"],
    ["5\n", "5\n0\n7\n0\n"],
  ],
  "a counted script": [
    [
      "4\ninsert 5\ninsert 3\ninsert 8\nprint\n",
      "5\ninsert 10\ninsert 4\nfind 4\nfind 7\nprint\n",
      "6\ninsert 50\ninsert 30\ninsert 70\ndelete 30\nfind 30\nprint\n",
    ],
    ["3\ninsert 1\ninsert 1\nprint\n"],
    ["2\ninsert 1\ninsert 1\nprint\n"],
  ],
  "a mode, then data": [
    ["encrypt\n3\nhello\n", "decrypt\n25\nkhoor\n", "encrypt\n13\ndawn\n"],
    ["decrypt\n1\na\n"],
    ["a\n1\na\n", "encrypt\n26\na\n"],
  ],
  "counted records": [
    [
      "2\nAlice 95.5 88.0\nBob 70.0 65.5\n",
      "1\nCarol 100.0 100.0\n",
      "3\nDan 55.0 0.0\nEve 82.5 85.0\nFay 61.0 68.5\n",
    ],
    ["2\nAl 1.0 99.0\nBruce 100.0 0.0\n"],
    ["2\nAl 1.0 99.0\n"],
  ],
  records: [
    ["Ann,31,1.62\nBob,45,1.80\n", "Eve,27,1.75\nDan,52,1.68\nCarla,19,1.59\n"],
    ["Zed,20,1.70\n"],
    ["Zed,20\n", "zed,20,1.70\n", "Zed,20,1.7\n"],
  ],
  arguments: [
    [
      ["-n", "3", "abc"],
      ["-n", "12", "hello"],
      ["-n", "7", "xy"],
    ],
    [["-n", "1", "a"]],
    [["-x", "1", "a"], ["-n", "a", "a"], []],
  ],
};

test.each(Object.entries(examples))("%s", (_, [samples, legal, illegal]) => {
  const shapes = shapesOf(samples);
  const [shape] = shapes;
  const keepsRules = (input) => shape.accepts(shape.readInput(input));
  const kept = [...samples, ...legal, ...illegal].filter((one) => keepsRules(inputOf(one)));
  expect(kept).toEqual([...samples, ...legal]);

  const made = candidatesFor({ shapes, inputs: [], seed: "1", hasValidator: false })(100);
  expect(made.filter(keepsRules)).toHaveLength(100);
});

test("a length that follows a formula is no shape, since a change would break it", () => {
  const onLines = (n) =>
    `${n}\n${Array.from({ length: 2 ** n }, (_, at) => `${(at * 7) % 10}\n`).join("")}`;
  expect(shapesOf([1, 2, 3, 4].map(onLines)).length).toBe(0);
  expect(shapesOf(["2 2\n1 2 3 4\n", "2 3\n5 1 2 8 3 4\n", "3 3\n9 1 2 3 4 5 6 7 8\n"])).toEqual(
    [],
  );
});

test.each([
  ["numbers, with their count in step", ["4\n812 55 -340 97\n", "2\n7 1\n"], / ?-\d\d/, "1\n-10\n"],
  ["words", ["the quickest fox\n", "a b\n"], /q.*k/, "qk\n"],
])("shrinking cuts down %s", async (_, samples, fails, smallest) => {
  const attempt = async ({ stdin }) => ({
    failure: fails.test(stdin) ? `${stdin}` : undefined,
    seconds: 0,
  });
  const guide = { shape: shapesOf(samples)[0], keepsRules: true };
  const found = await shrink(inputOf(samples[0]), attempt, { attempts: 250, seconds: 1 }, 1, guide);
  expect(found.smallest).toBe(smallest);
});
