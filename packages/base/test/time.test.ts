import { expect, test } from "vitest";
import { asIso, fromEnglish, instantOf } from "../src/index.ts";

test.each([
  ["2027-02-03 17:15:00 -0800", "2027-02-03T17:15:00-08:00"],
  ["2027-02-03 17:15:00 UTC", "2027-02-03T17:15:00Z"],
  [" 2027-02-03T17:15 ", "2027-02-03T17:15"],
  ["2027-02-30T17:15", undefined],
  ["2027-02-03", undefined],
  ["tomorrow", undefined],
])("%j in ISO form is %s", (written, expected) => {
  expect(asIso(written)).toBe(expected);
});

test.each([
  ["2027-02-03T17:15", undefined, Date.UTC(2027, 1, 3, 17, 15)],
  ["2027-02-03T17:15", "-08:00", Date.UTC(2027, 1, 4, 1, 15)],
  ["2027-02-03T17:15+01:00", "-08:00", Date.UTC(2027, 1, 3, 16, 15)],
  ["soon", "-08:00", undefined],
  [undefined, "-08:00", undefined],
])("the instant of %s, where the usual zone is %s", (written, zone, expected) => {
  expect(instantOf(written, zone)).toBe(expected);
});

test.each([
  ["Wednesday, 3 February 2027, 5:15 PM", "2027-02-03T17:15:00"],
  ["Feb 3, 2027 515 PM", "2027-02-03T17:15:00"],
  ["Feb 3, 2027 1205 AM", "2027-02-03T00:05:00"],
  ["Feb 3, 2027 1205 PM", "2027-02-03T12:05:00"],
  ["3 February 2027, 17:15", "2027-02-03T17:15:00"],
  ["3 Thermidor 2027, 17:15", "3 Thermidor 2027, 17:15"],
])("%s is read as %s", (written, expected) => {
  expect(fromEnglish(written)).toBe(expected);
});
