// Large outputs are compared a window at a time. That must never change a verdict.
import fc from "fast-check";
import { expect, test } from "vitest";
import { findMismatch } from "../src/compare/find-mismatch.ts";
import { judge } from "../src/compare/judge.ts";
import { narrowed } from "../src/compare/narrow.ts";
import { rulesFor } from "../src/compare/outputs.ts";
import { unitsOf } from "../src/compare/units.ts";
import { messageOf } from "../src/report/wording/describe-cause.ts";

const edits = {
  drop: () => "",
  pad: (line) => line.replace("\n", "  \r\n"),
  blank: (line) => `${line}\n \n`,
  join: (line) => line.replace("\n", " "),
  change: (line) => `x${line}`,
};

test("a window finds the difference that the whole has, on the same line", () => {
  const size = 4100;
  const place = fc.oneof(
    fc.nat(size - 1),
    fc.constantFrom(0, 1398, 1399, 1400, 1998, 1999, 2000, 3999, size - 1),
  );
  const changes = fc.array(fc.tuple(place, fc.constantFrom(...Object.keys(edits))), {
    maxLength: 3,
  });
  const mode = fc.constantFrom("exact", "lines", "loose", "tokens");
  const outcomes = new Set();
  const property = fc.property(changes, mode, (changes, mode) => {
    const lines = Array.from({ length: size }, (_, i) => `row ${i} ${"-".repeat(40)}\n`);
    const golden = lines.join("");
    for (const [at, edit] of changes) lines[at] = edits[edit](lines[at]);
    const output = lines.join("");
    const rules = rulesFor("stdout", {}, { mode, ignoreCase: false });
    const whole = findMismatch(unitsOf(golden, rules), unitsOf(output, rules), rules);
    const { expected, actual } = narrowed(Buffer.from(golden), Buffer.from(output), rules);
    const part = findMismatch(expected, actual, rules, true);
    expect(part === undefined).toBe(whole === undefined);
    if (whole?.line) expect(part.line).toBe(whole.line);
    outcomes.add(`${changes.length > 0} ${whole === undefined}`);
  });
  fc.assert(property, { seed: 14, numRuns: 200 });
  expect([...outcomes].sort()).toEqual(["false true", "true false", "true true"]);
});

test.each([
  [150_000, '"row 150000" is missing before line 150001'],
  [199_999, 'stops before "row 199999", which is on line 200000'],
])("line %i missing from two megabytes is named", (missing, message) => {
  const lines = Array.from({ length: 200_000 }, (_, i) => `row ${i}\n`);
  const stdout = Buffer.from(lines.toSpliced(missing, 1).join(""));
  const testCase = { exitCode: 0, expected: new Map([["stdout", Buffer.from(lines.join(""))]]) };
  const verdict = judge({ exitCode: 0, signal: null, stdout }, testCase, { mode: "lines" }, {});
  expect(messageOf(verdict)).toContain(message);
});
