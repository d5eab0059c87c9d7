import fc from "fast-check";
import { expect, test } from "vitest";
import { emptyTree, parseTree, serializeTree } from "../src/index.ts";

const saved = "T: Moo?\n T: Is it a cow?\n  N:\n  N:\n T: Is it a cat?\n  N:\n  N:\nN:\nN:\n";
const leaf = (text) => ({ text, yes: null, no: null });
const tree = {
  ...emptyTree(),
  animal: { text: "Moo?", yes: leaf("Is it a cow?"), no: leaf("Is it a cat?") },
};

test("writes pre-order, yes first, one space a level", () => {
  expect(serializeTree(tree)).toBe(saved);
});

test.each([
  ["as written", saved],
  ["with CRLF", saved.replaceAll("\n", "\r\n")],
  ["with CR", saved.replaceAll("\n", "\r")],
  ["with blank lines and trailing spaces", saved.replaceAll("\n", " \n\n")],
  ["with no last newline", saved.trimEnd()],
])("reads a file %s", (_, text) => {
  expect(parseTree(text)).toEqual({ tree, indent: " " });
});

test("blank text is an empty tree", () => {
  expect(parseTree(" \n").tree).toEqual(emptyTree());
});

test.each([
  ["T: a\n N:\n N:\nhello\n", 4, 'expected "T:"'],
  ["T:\n", 1, 'expected "T:"'],
  ["N: x\n", 1, 'expected "T:"'],
  ["T: a\n N:\n", 2, 'without the "no" branch of line 1'],
  ["N:\nN:\n", 2, "without the mineral tree"],
  ["N:\nN:\nN:\nN:\n", 4, "all three trees ended"],
  ["T: a\nN:\n", 2, 'the "yes" branch of line 1'],
  ["T: a\n  N:\n N:\n", 3, "indent"],
  ["T: q\n T: a\n  N:\n  N:\n N:\nN:\nN:\n", 5, 'line 1 has no "no" branch'],
])("refuses %j at line %i", (text, line, message) => {
  expect(() => parseTree(text)).toThrow(message);
  expect(() => parseTree(text)).toThrow(expect.objectContaining({ line }));
});

test("refuses to write text that would not read back", () => {
  expect(() => serializeTree({ ...emptyTree(), animal: leaf("a\nN:") })).toThrow("one line");
});

test("what is written reads back the same", () => {
  const text = fc
    .oneof(fc.string({ unit: "grapheme" }), fc.constantFrom("N:", "T: x"))
    .map((text) => text.trim())
    .filter(Boolean);
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof(
      { maxDepth: 5 },
      text.map(leaf),
      fc.record({ text, yes: fc.option(tie("node")), no: tie("node") }),
    ),
  }));
  const trees = fc.record({ animal: node, vegetable: fc.option(node), mineral: fc.option(node) });
  const property = fc.property(trees, fc.constantFrom(" ", "   ", "\t"), (tree, indent) => {
    expect(parseTree(serializeTree(tree, indent))).toEqual({ tree, indent });
  });
  fc.assert(property, { seed: 225 });
});

test("a tree 12,000 levels deep needs no call stack", () => {
  let animal = null;
  for (let i = 0; i < 12_000; i++) animal = { text: "x", yes: null, no: animal };
  const text = serializeTree({ ...emptyTree(), animal });
  expect(serializeTree(parseTree(text).tree) === text).toBe(true);
});
