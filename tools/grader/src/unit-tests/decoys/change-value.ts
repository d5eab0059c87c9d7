// Gives a literal another value of its type. The change is too large to be lost in rounding, and it keeps
// the number of lines.

import { type Code, textOf } from "#syntax";

const opposites: Record<string, string | undefined> = {
  true: "false",
  false: "true",
  True: "False",
  False: "True",
};

const number =
  /^(-?)(0[xX][\da-fA-F][\da-fA-F_']*?|0[oO][0-7][0-7_]*|0[bB][01][01_']*|\d[\d_']*(\.[\d_]*)?([eE][-+]?\d+)?|(\.\d+))(_?[iuf](?:\d+|size)|[lLuUfFdDnj]*)$/;
const quoted = /^(\w*R"[^(]*\(|\w*#*(?:"""|'''|["'`]))([\s\S]*?)(\)[^()"]*"|"""|'''|["'`]#*)$/;

/** `step` makes the changes within one value differ, so that the fraction 1/1 does not become 2/2. */
export function changedLiteral(literal: Code, step: number): string | undefined {
  const text = textOf(literal);
  const isUntyped = literal.file.language === "python" || literal.file.language === "node";
  if (literal.kind === "list") return isUntyped ? filled(text) : undefined;
  if (/^(None|null|undefined|nil|nullptr|NULL)$/.test(text)) return isUntyped ? "0" : undefined;
  return opposites[text] ?? changedNumber(text, step) ?? changedString(text);
}

const filled = (text: string) => ({ "[]": "[0]", "{}": "{0: 0}", "()": "(0,)" })[text];

/** A large number gets smaller, so that it stays within its type. */
function changedNumber(text: string, step: number): string | undefined {
  const [, sign, written, ...rest] = number.exec(text) ?? [];
  if (written === undefined) return undefined;
  const digits = written.replace(/[_']/g, "");
  const suffix = rest.at(-1) ?? "";
  if (rest.slice(0, -1).some(Boolean)) {
    const value = Number(digits);
    const changed = `${value < 100 ? Number((value + step).toPrecision(12)) : value * 0.75}`;
    return `${sign}${/[.e]/.test(changed) ? changed : `${changed}.0`}${suffix}`;
  }
  if (/^0x/i.test(digits) && !/^([iu]\d+|[lLuUn]*)$/.test(suffix)) return undefined;
  const value = BigInt(digits);
  return `${sign}${value < 100n ? value + BigInt(step) : (value * 3n) / 4n}${suffix}`;
}

function changedString(text: string): string | undefined {
  const [, open = "", inner = text, close = ""] = quoted.exec(text) ?? [];
  const changed = changedText(inner);
  if (changed !== undefined) return open + changed + close;
  // In most of the languages, single quotes hold exactly one character.
  if (open.endsWith("'") && /^(.|\\.+)$/u.test(inner)) return `${open}x${close}`;
  return open ? `${open}${inner}x${close}` : undefined;
}

/** Changes the first letter or digit that is not part of an escape. */
export function changedText(text: string): string | undefined {
  const pieces = text.matchAll(/\\(?:[uN]\{[^}]*\}|[xuU][\da-fA-F]+|\d+|[\s\S])|([a-zA-Z\d])/g);
  const found = [...pieces].find(([, plain]) => plain);
  if (found === undefined) return undefined;
  const next = String.fromCharCode(found[0].charCodeAt(0) + (/[zZ9]/.test(found[0]) ? -1 : 1));
  return text.slice(0, found.index) + next + text.slice(found.index + 1);
}
