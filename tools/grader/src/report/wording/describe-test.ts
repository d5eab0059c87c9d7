// The sentences for a unit test that did not pass.
import { type Cause, describeEnding, lineOf, statusOf } from "#model";
import { ownWords, type Phrase, percent, say, whereIs } from "./phrase.ts";

type Kind =
  | "test-failed"
  | "tests-unbuilt"
  | "test-stopped"
  | "not-loaded"
  | "missing-name"
  | "cell-failed"
  | "wrong-signature"
  | "reads-input"
  | "test-skipped"
  | "passes-decoy"
  | "test-unreported"
  | "unexplained";

export function describeTestCause(cause: Extract<Cause, { kind: Kind }>): Phrase {
  switch (cause.kind) {
    case "test-failed": {
      if (cause.isError && cause.at && !cause.parent)
        return say`your code crashed with ${cause.said ?? "an error"}, ${whereIs(cause.at)}`;
      const failed = cause.parent
        ? say`the test is part of ${cause.parent}, which failed`
        : say`the test failed`;
      const how = cause.credit > 0 ? say`the test gave ${percent(cause.credit)}` : failed;
      const where = cause.at ? `, ${whereIs(cause.at)}` : "";
      const said = cause.plainer ?? cause.said;
      return say`${how}${said ? `: ${said}` : ""}${where}`;
    }
    case "tests-unbuilt":
      return cause.isOwn
        ? say`your code does not compile: ${cause.said}`
        : say`the tests do not compile with your code: ${cause.said}`;
    case "test-stopped":
      return describeStop(cause);
    case "not-loaded": {
      const subject = cause.at
        ? say`${cause.at.file} cannot be imported`
        : say`the tests cannot load your code`;
      return say`${subject}: ${cause.said ?? "it raised an error"}${cause.at ? `, ${whereIs(cause.at)}` : ""}`;
    }
    case "missing-name": {
      const { name, lookAlike, isMentioned, symbol } = cause;
      const guess = lookAlike ? `. You have ${lookAlike}: is that misspelt?` : "";
      if (symbol) return say`${symbol} is declared, but no definition of it was found${guess}`;
      const lacks = isMentioned
        ? "they cannot find it in your code; see that it is defined in the right place, and is not private"
        : "your code does not define it";
      return say`the tests use ${name}, but ${lacks}${guess}`;
    }
    case "cell-failed": {
      const { name, at, said, isStopped } = cause;
      return say`${name} is not defined, because its cell ${isStopped ? "" : "stopped with "}${said}, ${whereIs(at)}`;
    }
    case "wrong-signature":
      return say`your ${cause.name} does not fit the way that the tests call it: ${cause.said}`;
    case "reads-input": {
      const where = cause.at ? ` (${lineOf(cause.at)})` : "";
      if (cause.isLoading)
        return say`your code asks for input as soon as it is loaded${where}, before any test has begun`;
      return cause.mayType
        ? say`your code asks for input${where}, and finds none`
        : say`your code asks for input${where}, but the test types nothing`;
    }
    case "test-skipped":
      return say`the test was skipped, which counts as a failure`;
    case "passes-decoy":
      return say`the test also passes when its expected answer is changed, so it does not show that your code is right`;
    case "test-unreported": {
      const { ending, problem, said } = cause;
      if (ending) return say`no result, because the run of the tests ${describeEnding(ending)}`;
      if (said) return say`no result, because the tests stopped with: ${said}`;
      if (cause.exitCode !== undefined && !problem)
        return say`no result, because the run of the tests exited early, with status ${cause.exitCode ?? 0}; a call of exit in your code does that`;
      return say`no result: the tests ended without reporting this one${problem ? ` (${problem})` : ""}`;
    }
    case "unexplained":
      return say`no test failed, but the run of the tests ${describeEnding(cause.ending)}, which it does not with the solution`;
  }
}

function describeStop({
  ending,
  isWaiting,
  at,
  isLoading,
  parent,
}: Extract<Cause, { kind: "test-stopped" }>): Phrase {
  if (isWaiting)
    return say`the test never ended: it waited for a promise or a callback that nothing completes`;
  const when = isLoading
    ? " as it was loaded, before any test began"
    : parent
      ? ` while ${parent} was set up or cleaned up`
      : "";
  const subject = at ? "your code" : "the test";
  if (ending === undefined)
    return ownWords(
      `${at ? "your code ended the whole program with an exit" : "an exit ended the whole program"}${when}${at ? `, ${whereIs(at)}` : ""}; return from the function instead`,
    );
  const where =
    at &&
    (statusOf(ending) === "timed-out" ? `; it was stopped ${whereIs(at)}` : `, ${whereIs(at)}`);
  return ownWords(`${subject} ${describeEnding(ending)}${when}${where ?? ""}`);
}
