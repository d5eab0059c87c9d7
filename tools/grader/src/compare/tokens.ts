import type { Mode } from "./rules.ts";

/** Words are compared, and line breaks mean nothing. */
export const tokens: Mode = {
  name: "tokens",
  about: "only the words",
  noun: "word",
  separator: " ",
  split: (output) =>
    output.split("\n").flatMap((text, index) =>
      (text.match(/[^ \t\v\f\r]+/g) ?? []).map((key) => ({
        key,
        text: `${key}\n`,
        line: index + 1,
      })),
    ),
};
