// `compare: contains` and `compare: pattern`, whose golden is something to look for in the output.
import { cut } from "@goldleaf/base";
import { exact } from "./line-modes.ts";
import type { Mode } from "./rules.ts";
import { withTimeLimit } from "./time-limit.ts";

const ignores: Mode["ignores"] = ["only", "tolerance", "anyOrder", "last"];
const maxQuoted = 200;

const withLf = (text: string) => text.replaceAll("\r\n", "\n");

/** The final newline is dropped, because an editor adds it without the author meaning to. */
const soughtIn = (golden: string) => withLf(golden).replace(/\n$/, "");

export const contains: Mode = {
  ...exact,
  name: "contains",
  about: "the golden's text must occur in the output",
  ignores,
  mistakeIn: (golden) =>
    soughtIn(golden) === "" ? "it is empty, and every output contains that" : undefined,
  search(golden, output, { ignoreCase }) {
    const [want, got] = [soughtIn(golden), withLf(output)];
    const occursAs = (form: (text: string) => string) => form(got).includes(form(want));
    const isCaseAlone = occursAs((text) => text.toLowerCase());
    if (ignoreCase ? isCaseAlone : got.includes(want)) return undefined;
    const isSpacingAlone = occursAs((text) => text.replace(/\s+/g, ""));
    const nearly = isCaseAlone ? "letter-case" : isSpacingAlone ? "spacing" : undefined;
    return { how: "lacks-text", want: cut(want, maxQuoted), nearly };
  },
};

export const pattern: Mode = {
  ...exact,
  name: "pattern",
  about: "the golden is a JavaScript regular expression that must match somewhere",
  ignores,
  mistakeIn(golden) {
    try {
      return new RegExp(soughtIn(golden)).source === "(?:)"
        ? "it is empty, and so matches every output"
        : undefined;
    } catch (error) {
      return (error as Error).message;
    }
  },
  search(golden, output, { ignoreCase }) {
    const sought = new RegExp(soughtIn(golden), ignoreCase ? "i" : "");
    // `$` matches only at the very end, so the output is also tried without its trailing white space.
    const forms = new Set([withLf(output), withLf(output).trimEnd()]);
    const isFound = withTimeLimit(output, () => [...forms].some((text) => sought.test(text)));
    return isFound ? undefined : { how: "lacks-pattern", pattern: cut(sought.source, maxQuoted) };
  },
};
