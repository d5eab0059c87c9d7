import { expect, test } from "vitest";
import {
  compareNames,
  count,
  cut,
  decodeFile,
  decodeOutput,
  escapeRegExp,
  guess,
  hasMark,
  printable,
  printableLine,
  revealing,
  splitLines,
  wellFormed,
} from "../src/index.ts";

const utf16 = Buffer.from("\uFEFFcafé", "utf16le");

test.each([
  ["UTF-8", Buffer.from("café"), false],
  ["UTF-8 with a mark", Buffer.from("\uFEFFcafé"), true],
  ["UTF-16 LE", utf16, true],
  ["UTF-16 BE", Buffer.from(utf16).swap16(), true],
])("a file in %s is read", (_, bytes, isMarked) => {
  expect([decodeFile(bytes), hasMark(bytes)]).toEqual(["café", isMarked]);
});

test("outputs that differ in a byte that is not UTF-8 stay different, and the byte is spelled out", () => {
  const outputs = [0xfe, 0xff].map((byte) =>
    decodeOutput(Buffer.concat([Buffer.from("é\n"), Buffer.of(byte)])),
  );
  expect(outputs.map(wellFormed)).toEqual(["é\n\\xfe", "é\n\\xff"]);
});

// The text, then what `printable`, `printableLine` and `revealing` make of it.
test.each([
  ["é 木 🌳", "é 木 🌳", "é 木 🌳", "é 木 🌳"],
  ["a\tb\n", "a\tb\n", "a\\tb\\n", "a\tb\n"],
  ["\x1b[2J\r", "\\x1b[2J\\r", "\\x1b[2J\\r", "\\x1b[2J\\r"],
  ["\u202e", "\\u{202e}", "\\u{202e}", "\\u{202e}"],
  ["a\xa0b\u200d", "a\xa0b\u200d", "a\xa0b\u200d", "a\\xa0b\\u{200d}"],
])("%j is made safe to print", (text, ...expected) => {
  expect([printable(text), printableLine(text), revealing(text)]).toEqual(expected);
});

test.each([
  ["abc", 3, "abc"],
  ["abcd", 3, "abc…"],
  ["ab🌳", 3, "ab…"],
])("%s cut to %i is %s", (text, length, expected) => {
  expect(cut(text, length)).toBe(expected);
});

test.each([
  [0, "0 cases"],
  [1, "1 case"],
  [999, "999 cases"],
  [1234567, "1,234,567 cases"],
])("%i is counted as %s", (number, expected) => {
  expect(count(number, "case")).toBe(expected);
});

test.each([
  ["", []],
  ["a", ["a"]],
  ["a\r\n\nb", ["a\r\n", "\n", "b"]],
])("the lines of %j are %j", (text, lines) => {
  expect(splitLines(text)).toEqual(lines);
});

test("names are ordered by their numbers, and letter case only breaks a tie", () => {
  const ordered = ["A", "a", "B", "case02", "case2", "case10"];
  expect(ordered.toReversed().sort(compareNames)).toEqual(ordered);
});

test("an escaped text matches itself alone", () => {
  const pattern = new RegExp(`^${escapeRegExp("a.b[0]*(c|d)\\")}$`);
  expect(["a.b[0]*(c|d)\\", "axb[0]*(c|d)\\"].map((text) => pattern.test(text))).toEqual([
    true,
    false,
  ]);
});

test.each([
  ["pionts", "points"],
  ["memory_mib", "memoryMiB"],
  ["hiden", "hidden"],
  ["weight", undefined],
  ["", undefined],
])("%j is guessed to mean %s", (typed, expected) => {
  expect(guess(typed, ["points", "memoryMiB", "hidden"])).toBe(expected);
});
