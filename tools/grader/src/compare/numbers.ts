// `compare: numbers`. A program may word its prompts and its answers as it likes.
import type { Mode } from "./rules.ts";

/** Chinese and Japanese put no space before a number, so their characters are never part of a name. */
const letter = String.raw`(?![\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}])\p{L}`;

/**
 * A name is matched too, so that the digit of `num1` is passed over. A minus sign that follows a word or
 * a number is a dash, and a full stop that follows one starts no fraction.
 */
const nameOrNumber = new RegExp(
  String.raw`(?<!\d)(?:${letter}|_)(?:${letter}|[\d_])*|(?<number>(?:(?<!${letter}|[\d)-])-)?(?:\d+(?:\.\d+)?|(?<!${letter}|[\d.])\.\d+)(?:[eE][+-]?\d+)?)`,
  "gu",
);

export const numbers: Mode = {
  name: "numbers",
  about: "only the numbers, by their value",
  noun: "number",
  separator: " ",
  ignores: ["only"],
  split: (output) =>
    output
      .split("\n")
      .flatMap((line, index) =>
        [...line.matchAll(nameOrNumber)].flatMap(({ groups: { number } = {} }) =>
          number ? { key: plainForm(number), text: `${number}\n`, line: index + 1 } : [],
        ),
      ),
};

/** No float reaches this far, and writing such a number out could take any amount of memory. */
const maxExponent = 400;

/**
 * Writes equal numbers as the same text. It works on the digits, since a float cannot tell long
 * integers apart.
 */
function plainForm(number: string): string {
  const [, sign, whole = "", fraction = "", exponent = "0"] =
    /^(-?)(\d*)\.?(\d*)(?:e(.*))?$/i.exec(number) ?? [];
  if (Math.abs(Number(exponent)) > maxExponent) return number;
  const point = whole.length + Number(exponent);
  const digits = "0".repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, "0");
  const before = digits.slice(0, Math.max(0, point)).replace(/^0+/, "") || "0";
  const after = digits.slice(Math.max(0, point)).replace(/(?<!0)0+$/, "");
  return before === "0" && after === "" ? "0" : `${sign}${before}${after && `.${after}`}`;
}
