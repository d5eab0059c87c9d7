// What is learned from the calls that tests make, judged by which other calls keep to it.
import { expect, test } from "vitest";
import {
  compareValues,
  hintsFrom,
  keyOfValue,
  scriptsFor,
  shrinkScript,
  Usage,
} from "../src/index.ts";

/** A JavaScript value as a driver records it. A frozen array stands for a tuple. */
function recorded(value) {
  if (Array.isArray(value))
    return {
      kind: "list",
      type: Object.isFrozen(value) ? "tuple" : "list",
      items: value.map(recorded),
    };
  if (typeof value === "string") return { kind: "text", type: "str", text: value };
  if (typeof value === "number") {
    const kind = Number.isInteger(value) ? "int" : "float";
    return { kind, type: kind, text: `${value}` };
  }
  if (typeof value === "boolean") return { kind: "atom", type: "bool", text: `${value}` };
  const items = Object.entries(value).map((pair) => ({ ...recorded(pair), type: "entry" }));
  return { kind: "map", type: "dict", items };
}
const tuple = (...items) => Object.freeze(items);
const callOf = (kind, name, args) => ({ kind, owner: "Lab", name, args: args.map(recorded) });
const functionCall = (args) => [callOf("function", "f", args)];
const plainArgs = ([{ args }]) => args.map((arg) => JSON.parse(keyOfValue(arg)));

const hints = hintsFrom([]);
const usageOf = (scripts) => new Usage(scripts, () => true, hints);
const newsOf = (usage, script) => usage.newsIn(script).map(({ text }) => text);

// The arguments in the tests, then others that keep to their rules, then some that break one rule.
const examples = {
  "a number": [
    [[3], [40], [7]],
    [[1], [40]],
    [
      [[0], "a zero"],
      [[-2], "a negative number"],
      [[41], "a number over 40"],
      [["3"], "a value of another type"],
    ],
  ],
  "a year": [[[1996], [2000], [2023]], [[2001]], [[[4], "a number below 1996"]]],
  "a constant": [[[true], [true]], [[true]], [[[false], "a value that no test has"]]],
  "a word": [
    [["cat"], ["horse"], ["ox"]],
    [["hat"], ["a"]],
    [
      [[""], "an empty text"],
      [["Cat"], "another kind of character"],
      [["cattle"], "a text of 6 characters, where the longest so far has 5"],
    ],
  ],
  "a sorted list": [
    [[[1, 2, 2, 9]], [[3, 5]], [[4]]],
    [[[2, 2]], [[9]]],
    [
      [[[5, 3]], "a list that is not sorted"],
      [[[]], "an empty list"],
    ],
  ],
  "a list without repeats": [[[[4, 1, 9]], [[2, 7]]], [[[9, 1]]], [[[[4, 4]], "a repeated item"]]],
  "a matrix": [
    [
      [
        [
          [1, 2],
          [4, 3],
          [1, 2],
        ],
      ],
      [
        [
          [5, 9, 5],
          [1, 1, 1],
        ],
      ],
    ],
    [[[[3], [2]]]],
    [[[[[1], [2, 3]]], "rows of different lengths"]],
  ],
  "a tuple": [
    [[tuple("ann", 30)], [tuple("bo", 4)]],
    [[tuple("nan", 12)]],
    [
      [[tuple("ann")], "a record with other fields"],
      [[tuple("ann", 31)], "a number over 30"],
    ],
  ],
  "a record": [
    [[{ age: 30 }], [{ age: 4 }]],
    [[{ age: 12 }]],
    [[[{ size: 12 }], "a value that no test has"]],
  ],
  "a list and one of its items": [
    [
      [[9, 1, 5], 9],
      [[2, 7], 2],
      [[8], 8],
    ],
    [[[3, 4], 4]],
    [[[[3, 4], 5], "in every test, argument 2 is in argument 1, but not here"]],
  ],
  "two bounds": [
    [
      [1, 5],
      [8, 9],
      [3, 3],
    ],
    [[2, 2]],
    [[[5, 4], "in every test, argument 1 is at most argument 2, but not here"]],
  ],
  "two lists of one length": [
    [
      [
        [3, 1, 3],
        [2, 5, 2],
      ],
      [[4], [1]],
    ],
    [
      [
        [1, 2],
        [3, 4],
      ],
    ],
    [
      [
        [[1, 2], [3]],
        "in every test, argument 1 is as long as argument 2, but not here",
        "in every test, argument 2 is as long as argument 1, but not here",
      ],
    ],
  ],
};

test.each(Object.entries(examples))("the rules of %s are learned", (_, [samples, kept, broken]) => {
  const usage = usageOf(samples.map(functionCall));
  for (const args of [...samples, ...kept])
    expect(newsOf(usage, functionCall(args)), `${args}`).toEqual([]);
  for (const [args, ...news] of broken)
    expect(newsOf(usage, functionCall(args)), `${args}`).toEqual(news);
});

test("a call that raises teaches nothing about the arguments", () => {
  const scripts = [[4], [9], [-1]].map(functionCall);
  const usage = new Usage(scripts, ({ args }) => args[0].text !== "-1", hints);
  expect(usage.describe(({ name }) => name)).toEqual([
    "f:",
    "  argument 1: a whole number from 1 to 9",
  ]);
  expect([usage.isEmpty, new Usage(scripts, () => false, hints).isEmpty]).toEqual([false, true]);
});

/** Makes an object, and calls methods that are written as in "add 3, size". */
const methodCalls = (text) => [
  callOf("new", "Lab", []),
  ...text.split(", ").map((step) => {
    const [name, ...args] = step.split(" ");
    return callOf("method", name, args.map(Number));
  }),
];
const bag = usageOf(
  ["add 1, add 9, remove 9, size", "add 5, remove 5, add 2, size"].map(methodCalls),
);

test.each([
  ["add 3, add 4, remove 3, size", []],
  ["size", ["size right after the constructor"]],
  ["add 3, remove 4", ["a value that the object was never given"]],
  ["add 3, add 3", ["a value that the object has already"]],
])("what is new in %j for an object", (text, news) => {
  expect(newsOf(bag, methodCalls(text))).toEqual(news);
});

test("new calls keep to the rules, and follow from the seed", () => {
  const usage = usageOf(
    [
      [[1, 2, 2, 9], 9],
      [[3, 5], 3],
      [[4], 4],
    ].map(functionCall),
  );
  const draw = (seed) => scriptsFor(usage, hints, seed, 30).map(plainArgs);
  const calls = draw("a");
  expect(new Set(calls.map(String)).size).toBe(30);
  for (const [list, item] of calls) {
    expect(list).toEqual(list.toSorted((a, b) => a - b));
    expect(list).toContain(item);
  }
  expect(draw("a")).toEqual(calls);
  expect(draw("b")).not.toEqual(calls);
});

test("calls that go beyond the rules leave the numbers' range", () => {
  const usage = usageOf([[3], [40]].map(functionCall));
  const numbers = scriptsFor(usage, hints, "a", 20, true).flatMap(plainArgs);
  expect(numbers.filter((number) => number >= 1 && number <= 40)).toEqual([]);
  expect(new Set(numbers.map(Math.sign))).toEqual(new Set([-1, 0, 1]));
});

function shrunk(script, fails, { isLegal = () => true, batch = 1 } = {}) {
  const attempt = async (candidate) => ({
    failure: fails(candidate) ? candidate : undefined,
    seconds: 0,
  });
  return shrinkScript(script, attempt, { attempts: 1000, seconds: 1 }, batch, isLegal);
}

test.each([
  ["a threshold", [731], ([number]) => number > 17, [18]],
  ["a repeat", [[40, 7, 93, 7, 12]], ([list]) => new Set(list).size < list.length, [[0, 0]]],
  ["a space", ["hello big world"], ([text]) => /\w \w/.test(text), ["a a"]],
  [
    "lists of one length",
    [
      [5, 6, 7],
      [8, 9, 4],
    ],
    ([a, b]) => a.length > 0 && a.length === b.length,
    [[0], [0]],
  ],
])("a failure on %s is shrunk, whatever the size of a batch", async (_, args, fails, smallest) => {
  for (const batch of [1, 8]) {
    const script = await shrunk(functionCall(args), (script) => fails(plainArgs(script)), {
      batch,
    });
    expect(plainArgs(script)).toEqual(smallest);
  }
});

test("shrinking drops the methods that do not matter, and keeps to the rules", async () => {
  const removes = (script) => script.some(({ name }) => name === "remove");
  const isLegal = (script) => bag.newsIn(script).length === 0;
  expect(await shrunk(methodCalls("add 4, add 8, remove 8, size"), removes, { isLegal })).toEqual(
    methodCalls("add 1, remove 1"),
  );
});

test.each([
  [2, 10],
  [1.5, 2],
  ["B", "a"],
  [
    [1, 2],
    [1, 2, 0],
  ],
  [[1, 9], [2]],
])("%j comes before %j", (...values) => {
  const [first, second] = values.map(recorded);
  expect(
    [compareValues(first, second), compareValues(second, first), compareValues(first, first)].map(
      Math.sign,
    ),
  ).toEqual([-1, 1, 0]);
});
