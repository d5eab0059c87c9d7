import { expect, test } from "vitest";
import { openSheet, readSheet } from "../src/index.ts";

const valuesOf = ({ rows }) => rows.map((row) => row.map(({ value }) => value));
const open = (text) =>
  openSheet(
    "book.csv",
    (sheet) => (sheet.rows[0][0].value === "name" ? sheet : undefined),
    Buffer.from(text, "latin1"),
  );

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-8 with a mark", (text) => Buffer.from(`\uFEFF${text}`)],
  ["UTF-16 LE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["UTF-16 BE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
  ["a code page", (text) => Buffer.from(text, "latin1")],
])("a sheet in %s changes only in the cell that is replaced", (_, encode) => {
  const withScore = (score) => encode(`name,score\r\n"Zoë ""Z"", Jr.",${score}\r\n Al ,"7"`);
  const sheet = readSheet(withScore(""), ",");
  expect(valuesOf(sheet)).toEqual([
    ["name", "score"],
    ['Zoë "Z", Jr.', ""],
    ["Al", "7"],
  ]);
  expect(sheet.with(new Map([[sheet.rows[1][1], "9,5"]]))).toEqual(withScore('"9,5"'));
});

test.each([",", ";", "\t"])("the delimiter %j is found", (delimiter) => {
  const sheet = open(`name${delimiter}score\n"Al"${delimiter}7\n`);
  expect([sheet.delimiter, valuesOf(sheet)[1]]).toEqual([delimiter, ["Al", "7"]]);
});

test("a sheet of another kind is not recognised", () => {
  expect(open("city,size\n")).toBeUndefined();
  expect(open('city,size\na,1\nb,2\n"Paris, Texas",3\n')).toBeUndefined();
});

test.each([
  ["PK\x03\x04", "book.csv: this is a workbook or a zip"],
  ['name,score\nAl,"7', "book.csv:2: a quote is out of place"],
])("%j is refused", (text, message) => {
  expect(() => open(text)).toThrow(message);
});
