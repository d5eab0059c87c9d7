import type { Language } from "./language.ts";
import { namesIn } from "./logs.ts";

const fileNames = /(^|\/)(gnu)?makefile$|\.mk$/i;

export const make: Language = {
  name: "make",
  title: "make",
  endings: [],
  fileNames,
  usualTools: ["make"],
  packages: { make: "make" },
  unsupportedFileQuirks: ({ path }) => (fileNames.test(path) ? ["utf-8-mark", "crlf"] : []),
  readNotFound: (output) => [
    // Where make has no rule for list.o, it is the source that it did not find.
    ...namesIn(output, /No rule to make target [`']([^'\n]+)'/g).flatMap((name) =>
      name.endsWith(".o") ? [".c", ".cpp"].map((ending) => name.slice(0, -2) + ending) : name,
    ),
    ...(output.includes("no makefile found") ? ["Makefile"] : []),
  ],
};
