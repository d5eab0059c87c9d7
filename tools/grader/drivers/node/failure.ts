import { inspect, stripVTControlCharacters } from "node:util";

/** The failure that a thrown value stands for. Jest's tests have an `Error` class of their own. */
export function failureOf(thrown: unknown) {
  const { name = "Error", message, stack } = Object(thrown) as Partial<Error>;
  const said = typeof message === "string" ? message : thrown;
  const text = stripVTControlCharacters(typeof said === "string" ? said : inspect(said));
  const isAssertion =
    name === "AssertionError" || "matcherResult" in Object(thrown) || /^expect[.(]/.test(text);
  // Babel names the place of a syntax error in its message, and then quotes the code.
  const [, file, syntax, line] = /^(\/.*?): (.*) \((\d+):\d+\)\n/.exec(text) ?? [];
  return {
    kind: isAssertion ? "assertion" : "error",
    message: (isAssertion ? text : `${name}: ${syntax ?? text}`).slice(0, 2000),
    trace: typeof stack === "string" ? stack.slice(-12_000) : undefined,
    stack: file ? [{ file, line: Number(line) }] : [],
  };
}
