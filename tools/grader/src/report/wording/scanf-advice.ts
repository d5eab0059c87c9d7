// A memory fault in a call of `scanf` most often comes from a missing `&`. No instrument can tell that from
// any other bad pointer, so this reads the line of source.

import type { Fault } from "#model";

/** Undefined unless the faulty line gives `scanf` something without `&` for a number or a character. */
export function onScanf({ frames: [frame] }: Fault): string | undefined {
  const [, format = "", rest = ""] =
    /\b[fs]?scanf\s*\([^"]*"((?:[^"\\]|\\.)*)"\s*,(.*)/.exec(frame?.code ?? "") ?? [];
  const conversions =
    format.replaceAll("%%", "").match(/%(?!\*)\d*[hlLjzt]*(\[[^\]]*\]|[a-zA-Z])/g) ?? [];
  const [, list = ""] = /^([^()]*)\)/.exec(rest) ?? [];
  const bare = list
    .split(",")
    .map((argument) => argument.trim())
    .find(
      (argument, at) =>
        /^[A-Za-z_][\w.[\]>-]*$/.test(argument) && /[^s\]]$/.test(conversions[at] ?? "s"),
    );
  return (
    bare &&
    `\`scanf\` needs the address of the variable that it fills. Unless \`${bare}\` is a pointer, write \`&${bare}\`. If it is one, make it point to a variable first.`
  );
}
