import type { Parser } from "@lezer/common";
import { parser as cpp } from "@lezer/cpp";
import { parser as java } from "@lezer/java";
import { parser as javascript } from "@lezer/javascript";
import { parser as python } from "@lezer/python";
import { endingOf } from "../intake/names.ts";

const parsers: [RegExp, Parser][] = [
  [/^\.([ch](pp|xx|\+\+)?|cc|hh|[it]pp)$/, cpp],
  [/^\.java$/, java],
  [/^\.py$/, python],
  [/^\.[cm]?js$/, javascript],
  [/^\.jsx$/, javascript.configure({ dialect: "jsx" })],
];

export const parserFor = (path: string): Parser | undefined =>
  parsers.find(([endings]) => endings.test(endingOf(path)))?.[1];
