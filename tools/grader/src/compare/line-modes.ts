// The three ways to compare line by line, from the strictest to the most lenient.

import { splitLines } from "@goldleaf/base";
import type { Mode, Unit } from "./rules.ts";

const linesOf = (output: string, keyOf: (line: string) => string): Unit[] =>
  splitLines(output).map((text, index) => ({ key: keyOf(text), text, line: index + 1 }));

export const exact: Mode = {
  name: "exact",
  about: "every byte counts",
  noun: "line",
  separator: "",
  split: (output) => linesOf(output, (line) => line),
};

export const lines: Mode = {
  name: "lines",
  about: "spaces at the end of a line, and blank lines at the end, do not count",
  noun: "line",
  separator: "\n",
  split(output) {
    const units = linesOf(output, (line) => line.trimEnd());
    while (units.at(-1)?.key === "") units.pop();
    return units;
  },
};

export const loose: Mode = {
  name: "loose",
  about: "blank lines and the amount of spacing do not count",
  noun: "line",
  separator: "\n",
  split: (output) =>
    linesOf(output, (line) => line.trim().replace(/[ \t\r]+/g, " ")).filter(
      ({ key }) => key !== "",
    ),
};
