// The ways to compare line by line.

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

/** This is what GitHub Classroom calls exact. */
export const trimmed: Mode = {
  name: "trimmed",
  about: "CRLF, and white space at the two ends of the output, do not count",
  noun: "line",
  separator: "",
  needsWhole: true,
  split(output) {
    const skipped =
      output.slice(0, output.length - output.trimStart().length).split("\n").length - 1;
    const text = output.trim().replaceAll("\r\n", "\n");
    return exact.split(text && `${text}\n`).map((unit) => ({ ...unit, line: unit.line + skipped }));
  },
};
